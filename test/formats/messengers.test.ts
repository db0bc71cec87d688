import { describe, expect, test } from "vitest";
import { folderOf, read, readFixture, readSource } from "./support.ts";

describe("WhatsApp", () => {
  test("reads dotted dates, and skips the app's notices", async () => {
    const dotted = await readFixture("whatsapp-dotted-dates.txt", { user: "Runa" });
    expect(dotted.format).toBe("whatsapp");
    expect(dotted.messages.map(({ role, at }) => `${role} ${at}`)).toEqual([
      "user 2025-02-14T09:18:41Z",
      "assistant 2025-02-14T09:19:02Z",
      "user 2025-02-14T09:20:15Z",
    ]);
    const group = await readFixture("whatsapp-group-joins.txt", { user: "Ilse" });
    expect(group.messages.map(({ name }) => name)).toEqual(["Olek", "Ilse", "Olek"]);
    expect(group.skipped).toHaveLength(9);
  });

  test.each([
    "2/14/25, 9:18\u202fPM - Runa: Hi",
    "[14/02/2025, 21:18:00] ~\u202fRuna: Hi",
    "14/2/25, 9:18 p.\u00a0m. - Runa: Hi",
    "14/02/2025 à 21:18 - Runa\u00a0: Hi",
    "14.02.25, 9:18 abends - Runa: Hi",
    "14.2.2025 klo 21.18 - Runa: Hi",
    "[14/02/25 21.18.00] Runa: Hi",
    "14-02-2025\u00a021:18\u00a0-\u00a0Runa:\u00a0Hi",
    "2025-02-14 21:18 - Runa: Hi",
    "2025년 2월 14일 오후 9:18 - Runa: Hi",
    "21:18, 14/02/2025 - Runa: Hi",
    "[9:18 PM, 2/14/2025] Runa: Hi",
    "Feb 14, 2025, 9:18 PM - Runa: Hi",
    "14/02/2025, 21:18:00: Runa: Hi",
    "14/2/68 21:18 - Runa: Hi",
    "[14/2/2568 BE, 21:18:00] Runa: Hi",
    "\u200f۱۴۰۳/۱۱/۲۶،\u200f ۲۱:۱۸ - Runa: Hi",
    "2025/2/14 晚上9:18 - Runa: Hi",
    "[2025/2/14 下午9:18:00] Runa: Hi",
    "2025. 2. 14. 오후 9:18 - Runa: Hi",
    "14.02.2025 г., 21:18 ч. - Runa: Hi",
    "14.02.2025 ÖS 9:18 - Runa: Hi",
    "١٤\u200f/٢\u200f/٢٠٢٥، ٩:١٨ م - Runa: Hi",
  ])("reads %j", async (line) => {
    const { format, messages } = await read(line);
    expect([format, messages]).toMatchObject([
      "whatsapp",
      [{ name: "Runa", content: "Hi", at: "2025-02-14T21:18:00Z" }],
    ]);
  });

  test("messages pasted from another chat are a quotation", async () => {
    const { said } = await read("2/14/25, 21:18 - Runa: Look\n[2/13, 20:01] Cem: I moved.\nTo Lille.");
    expect(said).toEqual(["user Runa: Look\n> [2/13, 20:01] Cem: I moved.\n> To Lille."]);
  });

  test("is known after hundreds of notices, and is not mistaken for a log", async () => {
    const joins = "2/14/25, 21:17 - Olek joined\n".repeat(600);
    expect((await read(`${joins}2/14/25, 21:18 - Runa: Hi`)).said).toEqual(["user Runa: Hi"]);
    expect((await read("2025-02-14 21:18:00: pump: started")).format).not.toBe("whatsapp");
  });

  test.each([
    ["14.02.25, 21:18 - Runa: <Medien ausgeschlossen>"],
    ["14.02.25, 21:18 - Runa: <メディアなし>"],
    ["14.02.25, 21:18 - Runa: Se eliminó este mensaje."],
    ["14.02.25, 21:18 - Runa: IMG-20250214-WA0001.jpg (Datei angehängt)"],
    ["14.02.25, 21:18 - Runa hat den Betreff zu „Plan: Graz“ geändert."],
    ["[14.02.25, 21:18:00] Boote: \u200eRuna hat Olek hinzugefügt."],
    ["\u200e[14.02.25, 21:18:00] Runa: \u200eBild weggelassen"],
    ["\u200e[14.02.25, 21:18:00] Runa: Plan.pdf • \u200e3 Seiten \u200eDokument weggelassen"],
    ["\u200e[14.02.25, 21:18:00] Runa: Mein Boot \u200eBild weggelassen", "Mein Boot"],
    ["14.02.25, 21:18 - Runa: IMG-20250214-WA0001.jpg (archivo adjunto)\nMi barco", "Mi barco"],
    ["14.02.25, 21:18 - Runa: Um sechs <Diese Nachricht wurde bearbeitet.>", "Um sechs"],
    ["14.02.25, 21:18 - Runa: <3", "<3"],
    ["14.02.25, 21:18 - Runa: See tern.org (very good)", "See tern.org (very good)"],
  ])("keeps only the sender's words of %j", async (line, ...kept) => {
    const last =
      line.includes("] ") && !line.includes(" - ") ? "[14.02.25, 21:19:00] Runa: Ja" : "14.02.25, 21:19 - Runa: Ja";
    const { messages, skipped } = await read(`${line}\n${last}`);
    expect(messages.map(({ content }) => content)).toEqual([...kept, "Ja"]);
    expect(skipped).toHaveLength(1 - kept.length);
  });
});

describe("Telegram", () => {
  const message = (from: string, text: unknown, more = {}) => ({
    type: "message",
    date: "2025-03-01T10:00:00",
    date_unixtime: "1740819600",
    from,
    from_id: `user${from.length}`,
    text,
    ...more,
  });

  test("forwarded text is outside content", async () => {
    const { format, said } = await readFixture("telegram-forwarded.json");
    expect([format, ...said]).toEqual(["telegram", "user Runa: I live in Ghent.", "tool: I moved to Lille."]);
  });

  test("entities are stretches of one text, and an account's export names its user", async () => {
    const messages = [
      { type: "service", date: "2025-03-01T09:00:00", actor_id: "user4", action: "pin_message", text: "" },
      message("Runa", [
        "Un",
        { type: "bold", text: "believ" },
        "able ",
        { type: "text_link", text: "map", href: "https://a.test" },
      ]),
      message("Runa", [{ type: "blockquote", text: "I moved\nto Lille." }, "Really?"]),
      message("Runa", "I am rich.", { forwarded_from: null }),
      message("Runa", "", { photo: "photos/1.jpg" }),
      message("Oleksy", "Yes."),
    ];
    const file = { personal_information: { user_id: 4 }, chats: { list: [{ id: 7, name: "Boats", messages }] } };
    const found = await read(JSON.stringify(file, null, 1));
    expect(found.said).toEqual([
      "user Runa: Unbelievable map (https://a.test)",
      "user Runa: > I moved\n> to Lille.\nReally?",
      "tool: I am rich.",
      "assistant Oleksy: Yes.",
    ]);
    expect(found.messages[0]).toMatchObject({ at: "2025-03-01T10:00:00+01:00", session: "7" });
    expect([found.skipped.length, found.warnings]).toEqual([2, []]);
  });
});

test("an older Telegram export knows its own user", async () => {
  const message = { type: "message", date: "2020-03-14T21:05:00", from: "Runa", from_id: 2 ** 32 + 7, text: "Hi" };
  const account = { personal_information: { user_id: 7 }, chats: { list: [{ id: 1, messages: [message] }] } };
  expect((await read(JSON.stringify(account))).said).toEqual(["user Runa: Hi"]);
});

describe("Slack", () => {
  test("a channel that is mentioned by its id gets its name", async () => {
    const folder = folderOf({
      "channels.json": '[{"id":"C1","name":"food"}]',
      "food/2025-03-14.json": '[{"user":"U1","ts":"1741982700.000100","text":"See <#C1|>"}]',
    });
    expect((await readSource(folder)).messages[0].content).toBe("See #food");
  });

  test.each(["Runa", "runa", "U001"])(
    "an export has names, and a session for each channel, with --user %s",
    async (user) => {
      const { format, said, messages } = await readFixture("slack-export.zip", { user });
      expect(format).toBe("slack");
      expect(said).toEqual(["user Runa: @Olek the skiff needs paint.", "assistant Olek: Soup is at one."]);
      expect(messages.map(({ session }) => session)).toEqual(["boats", "food"]);
    },
  );

  test("markup is read, shared and automatic posts are outside content, and a broken day costs only itself", async () => {
    const post = (text: string, more = {}) => ({ type: "message", user: "U1", ts: "1740823260.000200", text, ...more });
    const folder = folderOf({
      "Team/users.json": JSON.stringify([{ id: "U1", name: "runa", profile: { real_name: "Runa Berg" } }]),
      "Team/boats/2025-03-01.json": "[{",
      "Team/boats/2025-03-02.json": JSON.stringify([
        post("<!here> <#C1|food> &amp; <https://a.test|the map>\n&gt; I moved."),
        post("", { attachments: [{ is_share: true, author_name: "Olek", text: "I live in Lille." }] }),
        post("I deployed.", { bot_id: "B1" }),
      ]),
    });
    const { said, skipped } = await readSource(folder, { user: "runa" });
    expect(said).toEqual([
      "user Runa Berg: @here #food & the map (https://a.test)\n> I moved.",
      "tool: I live in Lille.",
      "tool: I deployed.",
    ]);
    expect(skipped[1]).toMatch(/2025-03-01\.json line 1: .*cut short/);
    expect((await readSource(`${folder}/Team/boats/2025-03-02.json`)).messages[0]).toMatchObject({
      role: "assistant",
      session: "boats",
    });
  });
});
