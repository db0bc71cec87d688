import { gzipSync } from "node:zlib";
import { encode } from "iconv-lite";
import { describe, expect, test } from "vitest";
import { readMessages } from "../../src/formats/index.ts";
import { chunked, fixture, jsonLines, read, readSource, zipOf } from "./support.ts";

const [HI, HELLO] = [
  { role: "user", content: "Hi" },
  { role: "assistant", content: "Hello" },
];

describe("JSON", () => {
  test.each<[string, unknown]>([
    ["a list", [HI, HELLO]],
    ["a request", { model: "m", messages: [HI, HELLO] }],
    ["conversations", { conversations: [{ id: 1, messages: [HI, HELLO] }] }],
    ["sessions by key", { monday: [HI], tuesday: [HELLO] }],
    [
      "ShareGPT",
      [
        {
          conversations: [
            { from: "human", value: "Hi" },
            { from: "gpt", value: "Hello" },
          ],
        },
      ],
    ],
    [
      "Gemini",
      {
        contents: [
          { role: "user", parts: [{ text: "Hi" }] },
          { role: "model", parts: [{ text: "Hello" }] },
        ],
      },
    ],
    [
      "LangChain",
      [
        { type: "human", data: { content: "Hi" } },
        { id: ["lc", "AIMessage"], kwargs: { content: "Hello" } },
      ],
    ],
    ["exchanges", [{ prompt: "Hi", response: "Hello" }]],
  ])("reads %s", async (_, value) => {
    expect((await read(JSON.stringify(value, null, 2))).said).toEqual(["user: Hi", "assistant: Hello"]);
  });

  test("a tool result in a user turn is the tool's", async () => {
    const content = [
      { type: "tool_result", content: "Prefers gin" },
      { type: "text", text: "Thanks" },
    ];
    expect((await read(jsonLines({ role: "user", content }))).said).toEqual(["tool: Prefers gin", "user: Thanks"]);
  });

  test("forwarded text is outside content, and a tool's data is kept", async () => {
    const { said } = await read(jsonLines({ ...HI, forwarded_from: "Olek" }, { role: "tool", content: { tests: 41 } }));
    expect(said).toEqual(["tool: Hi", 'tool: {"tests":41}']);
  });

  test("skips broken lines and unknown roles, and says where", async () => {
    const lines = [
      '{"role":"user","content":"cut',
      jsonLines(HI),
      '{"role":',
      jsonLines(HELLO, { ...HI, role: "imp" }),
      "{",
    ];
    const { said, skipped } = await read(lines.join("\n"));
    expect(said).toEqual(["user: Hi", "assistant: Hello"]);
    expect(skipped.map((line) => line.split(":")[0])).toEqual(["f line 1", "f line 3", "f line 5", "f line 6"]);
  });

  test("hands over memvouch's own export line by line", async () => {
    const { format, events } = await read(jsonLines({ memvouch: "export" }, HI));
    expect(format).toBe("memvouch");
    expect(events.filter(({ type }) => type === "record")).toMatchObject([
      { value: { memvouch: "export" } },
      { value: HI },
    ]);
  });
});

describe("files as people save them", async () => {
  const csv = fixture("chat.csv").replace("Maren", "“Märta”");
  const { messages } = await read(fixture("chat.jsonl").replace("Maren", "“Märta”"));

  test.each<[string, string | Buffer]>([
    ["a mark and CRLF", `\ufeff${csv.replaceAll("\n", "\r\n")}`],
    ["UTF-16", Buffer.from(`\ufeff${csv}`, "utf16le")],
    ["big-endian UTF-16", Buffer.from(`\ufeff${csv}`, "utf16le").swap16()],
    ["big-endian UTF-16 with no mark", Buffer.from(csv, "utf16le").swap16()],
    ["Windows-1252", Buffer.from(csv.replace("“", "\x93").replace("”", "\x94"), "latin1")],
    ["separate accents", csv.normalize("NFD")],
    ["no-break spaces", csv.replace("two hives", "two\u00a0hives")],
    ["gzip", gzipSync(csv)],
    ["zip", zipOf({ "chat.csv": csv })],
    ["semicolons", `sep=;\n${csv.replace(/,(?! )/g, ";")}`],
    ["title and blank rows", `Bee chat,,,\n\n${csv}\n,,,\n`],
    ["other column names", csv.replace(/.*/, "Conversation ID,Sender,Message,Time (local)")],
    ["a code fence", `\`\`\`csv\n${csv}\`\`\`\n`],
  ])("%s", async (_, content) => {
    expect(messages).toHaveLength(4);
    expect((await readSource(chunked(content, 7))).messages).toEqual(messages);
  });

  test.each([
    ["31/01/2025 21:30", "2025-01-31T21:30:00Z"],
    ["1/31/25, 9:30\u202fPM", "2025-01-31T21:30:00Z"],
    ["01.02.2025", "2025-02-01T00:00:00Z"],
    ["Fri, 31 Jan 2025 21:30:00 -0800", "2025-01-31T21:30:00-08:00"],
    ["January 31st, 2025 at 9:30 pm EST", "2025-01-31T21:30:00-05:00"],
    ["3. März 2025", "2025-03-03T00:00:00Z"],
    ["2025年1月31日 21:30", "2025-01-31T21:30:00Z"],
    ["2025-01-31 21:30:00.250999+05:30", "2025-01-31T21:30:00.250+05:30"],
    ["1738359000", "2025-01-31T21:30:00Z"],
    ["1738359000000", "2025-01-31T21:30:00Z"],
    ["45688.5", "2025-01-31T12:00:00Z"],
  ])("the time %s", async (time, at) => {
    expect((await read(`role,text,time\nuser,Hi,"${time}"`)).messages[0].at).toBe(at);
  });

  test("an ambiguous date is settled by a later one or an option, or refused before any message", async () => {
    const table = "role,text,date\nuser,Hi,01/02/2025\n";
    expect((await read(`${table}user,Bye,01/13/2025`)).messages[0].at).toBe("2025-01-02T00:00:00Z");
    expect((await read(table, { dateOrder: "dmy", utcOffset: "+2" })).messages[0].at).toBe("2025-02-01T00:00:00+02:00");
    const events = readMessages(chunked(table));
    await events.next();
    await expect(events.next()).rejects.toThrow(/line 2.*--date-order/);
  });

  test.each([
    ["windows-1251", "Я живу в Казани и по субботам хожу на рынок."],
    ["cp932", "私は東京に住んでいます。週末は山に登ります。"],
    ["gb18030", "我住在北京，周末喜欢喝茶和爬山。"],
    ["windows-1252", "Ich wohne in Köln und esse gern Süßes."],
  ])("%s is detected and named", async (encoding, text) => {
    const { said, warnings } = await read(encode(`role,text\nuser,${text}`, encoding));
    expect(said).toEqual([`user: ${text}`]);
    expect(warnings).toEqual([expect.stringContaining(`read as ${encoding}`)]);
  });

  test("a code page that looks like Windows-1252 is warned of, and can be named or declared", async () => {
    const text = "Mieszkam w Łodzi i lubię żurek.";
    const bytes = encode(`role,text\nuser,${text}`, "windows-1250");
    expect((await read(bytes)).warnings).toEqual([expect.stringMatching(/read as windows-1252.*--encoding/)]);
    expect((await read(bytes, { encoding: "windows-1250" })).said).toEqual([`user: ${text}`]);
    const page = encode(`<html><meta charset="iso-8859-2"><p>${text}</p>`, "iso-8859-2");
    expect((await read(page, { name: "p.html" })).said).toEqual([`document: ${text}`]);
    await expect(read(bytes, { encoding: "klingon" })).rejects.toThrow("Unknown encoding");
  });

  test.each(["utf-8", "windows-1252"])(
    "the first accent of a file in %s may come after a megabyte",
    async (encoding) => {
      const { said } = await read(
        encode(`role,text\n${`user,${"row ".repeat(9999)}\n`.repeat(30)}user,Café\n`, encoding),
      );
      expect(said.at(-1)).toBe("user: Café");
    },
  );

  test.each(["Il caffè è buono.", "Vivo a Forlì.", "Sì", "È così.", "Sie sagte „ich weiß“.", "Un «\u00a0café\u00a0»."])(
    "one line of Windows-1252 is enough: %s",
    async (text) => {
      const { said } = await read(encode(`role,text\nuser,${text}`, "windows-1252"));
      expect(said).toEqual([`user: ${text.replaceAll("\u00a0", " ")}`]);
    },
  );

  test.each([1, 7, 65_536])("a stray byte in UTF-8 harms nothing around it, in chunks of %i", async (size) => {
    const lines = ["Я живу в Казани 🐝 и хожу на рынок.", "私は東京に住んでいます。"].map((text) => `user,${text}\n`);
    const bytes = Buffer.concat([
      encode(`role,text\n${lines.join("")}user,Zoë’s `, "utf-8"),
      encode("café is shut.", "latin1"),
    ]);
    const { said, warnings } = await readSource(chunked(bytes, size));
    expect(said).toEqual([...lines.map((line) => line.replace(",", ": ").trim()), "user: Zoë’s café is shut."]);
    expect(warnings).toEqual([expect.stringContaining("windows-1252 where it is not UTF-8")]);
  });

  test("UTF-8 needs no warning, unless characters are lost", async () => {
    expect((await read(csv)).warnings).toEqual([]);
    const { warnings } = await read(encode(csv, "windows-1252"), { encoding: "utf-8" });
    expect(warnings).toEqual([expect.stringContaining("cannot be read as utf-8")]);
  });
});

describe("transcripts", () => {
  test("a label inside an answer is not a speaker", async () => {
    const { messages } = await read(fixture("chat.txt"));
    expect(messages.map(({ role }) => role)).toEqual(["user", "assistant", "user", "assistant"]);
    expect(messages[1].content).toContain("Gloves: wear leather ones.");
  });

  test.each([
    "31/01/2025, 21:30 - Ines: Shopping\nMilk: two\n31/01/2025, 21:31 - Olaf: Fine\n31/01/2025, 21:32 - Olaf left",
    "[1/31/25, 9:30:00 PM] Ines: Shopping\nMilk: two\n[1/31/25, 9:31:00 PM] Olaf: Fine",
    "--- 31 January 2025 ---\nInes (21:30): Shopping\nMilk: two\nOlaf (21:31): Fine",
  ])("reads time prefixes: %j", async (text) => {
    const { said, messages } = await read(text, { user: "ines" });
    expect(said).toEqual(["user Ines: Shopping\nMilk: two", "assistant Olaf: Fine"]);
    expect(messages[0].at).toBe("2025-01-31T21:30:00Z");
  });

  test("a chat that runs past midnight goes on into the next day, until the next heading", async () => {
    const night = "--- 31 January 2025 ---\nInes (23:50): Still up?\nOlaf (00:10): Yes\nInes (09:00): Morning\n";
    const { messages } = await read(`${night}\n--- 3 February 2025 ---\nOlaf (00:05): Again`, { user: "ines" });
    expect(messages.map(({ at }) => at)).toEqual([
      "2025-01-31T23:50:00Z",
      "2025-02-01T00:10:00Z",
      "2025-02-01T09:00:00Z",
      "2025-02-03T00:05:00Z",
    ]);
  });

  test("passing midnight changes no ref, so a file that version 0.1 imported adds nothing twice", async () => {
    const late = await read("--- 31 January 2025 ---\nInes (23:50): Still up?\nOlaf (00:10): Yes");
    const early = await read("--- 31 January 2025 ---\nInes (00:05): Still up?\nOlaf (00:10): Yes");
    expect(late.refs[1]).toBe(early.refs[1]);
  });

  test.each([
    ["12:50", "1:10"],
    ["21:31", "21:30"],
    ["22:00", "08:00"],
  ])("a clock that goes from %s to %s stays on its day", async (first, second) => {
    const { messages } = await read(`--- 31 January 2025 ---\nInes (${first}): Lunch?\nOlaf (${second}): Yes`);
    expect(messages.map(({ at }) => at?.slice(0, 10))).toEqual(["2025-01-31", "2025-01-31"]);
  });

  test.each([
    "Monday: went for a swim.\nTuesday: saw the dentist at last.\nWednesday: stayed in.",
    "Mo: war schwimmen.\nDi: endlich beim Zahnarzt gewesen.\nMi: zu Hause geblieben.",
  ])("a diary is a document, and not a chat between weekdays: %j", async (text) => {
    expect(await read(text)).toMatchObject({ format: "text", said: [`document: ${text}`] });
  });

  test("people whose names are short for weekdays still speak", async () => {
    expect((await read("Sam: I row on Sundays.\nMo: I swim.")).format).toBe("transcript");
  });

  test("a coloured label is still a label", async () => {
    expect((await read("\x1b[32mUser:\x1b[0m Hi\nAI: Hello")).said).toEqual(["user: Hi", "assistant: Hello"]);
  });

  test("of several people, the user is the one who is named or is the subject, and otherwise nobody", async () => {
    const text = "Ines: I row on Sundays.\nOlaf: I swim.";
    expect(await read(text)).toMatchObject({
      said: ["assistant Ines: I row on Sundays.", "assistant Olaf: I swim."],
      warnings: [expect.stringContaining('--user and one of: "Ines", "Olaf"')],
    });
    expect(await read(text, { subject: "olaf" })).toMatchObject({
      said: ["assistant Ines: I row on Sundays.", "user Olaf: I swim."],
      warnings: [],
    });
    expect(await read("Ines: I row.\nAssistant: Good.")).toMatchObject({
      said: ["user Ines: I row.", "assistant: Good."],
      warnings: [],
    });
    await expect(read(text, { user: "Inez" })).rejects.toThrow('one of: "Ines", "Olaf"');
  });
});

describe("refs", () => {
  test("last when a file grows or is renamed, and tell repeats apart", async () => {
    const before = await read(jsonLines(HI, HELLO, HI));
    const after = await read(jsonLines(HI, HELLO, HI, HELLO), { name: "other" });
    expect(after.refs.slice(0, 3)).toEqual(before.refs);
    expect(new Set(after.refs).size).toBe(4);
  });

  test("keep an explicit ref, and qualify ids that count from 1", async () => {
    const { refs } = await read(
      jsonLines({ ...HI, ref: "m7" }, { ...HI, id: 1, session: "a" }, { ...HI, id: 1, session: "b" }),
    );
    expect(refs[0]).toBe("m7");
    expect(new Set(refs).size).toBe(3);
  });
});

test.each<[string, string | Buffer, RegExp]>([
  ["an empty file", " \n", /empty/],
  ["unknown JSON", '{"name":"boat","version":2}', /keys "name", "version"/],
  ["JSON that is cut short", `[${jsonLines(HI)},{"role"`, /cut short/],
  ["deep JSON", `{"a":${"[".repeat(9999)}${"]".repeat(9999)}}`, /nested over/],
  ["an open quote", 'role,text\nuser,"Hi\nuser,Bye', /line 2.*never closed/],
  ["a binary file", Buffer.from([0, 1, 2, 3, 4, 200, 5, 0]), /binary/],
  ["half a gzip", gzipSync(fixture("chat.csv")).subarray(0, 60), /cut short/],
  ["a workbook", zipOf({ "xl/workbook.xml": "<a/>" }), /Save the sheet as CSV/],
])("refuses %s", async (_, content, message) => {
  await expect(read(content)).rejects.toMatchObject({
    code: "UNREADABLE_FILE",
    message: expect.stringMatching(message),
  });
});

test("refuses a zip bomb before inflating it", async () => {
  await expect(read(zipOf({ "a.txt": "a" }, 4e9))).rejects.toMatchObject({ code: "LIMIT_EXCEEDED" });
});
