import { describe, expect, test } from "vitest";
import { collect, texts } from "../support/memory.ts";
import { button, lacksChromium, region, withBrowser } from "./support.ts";

const file = (name: string, content: string) => ({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
const CHAT = file(
  "chat.txt",
  "[01/02/2026, 10:00:00] Mira: I sail a dinghy.\n[01/02/2026, 10:01:00] Olek: I'm allergic to nuts.\n",
);

describe.skipIf(lacksChromium)("importing in the console", () => {
  const start = withBrowser();

  test("asks how dates read and who the user is before it stores a chat, and keeps its results", async () => {
    const { visit, go, ana } = await start();
    const page = await visit("import");
    await page.getByLabel("Drop files here").setInputFiles(CHAT);
    expect(await page.getByRole("alert").textContent()).toContain("the field “01/02/2026 means”");
    await page.getByLabel("01/02/2026 means").selectOption("dmy");
    await button(page, "Try again").click();
    await page.getByText("Which of them is ana?").waitFor();
    expect((await ana.ledger()).items).toEqual([]);

    await button(page, "Mira").click();
    await page.getByText("Stored 2 messages.").waitFor();
    // Ten in the morning on this tab's clock, which is 14 hours ahead.
    expect((await ana.profile()).items).toMatchObject([
      { text: "I sail a dinghy.", observedAt: "2026-01-31T20:00:00.000Z" },
    ]);
    await go(page, "profile");
    await go(page, "import");
    expect(await region(page, "chat.txt").textContent()).toContain("Stored 2 messages.");
  });

  test("tells what is known from what was erased, and a restore from a chat", async () => {
    const { visit, ana, memory, scope } = await start();
    const page = await visit("import");
    const drop = (dropped) => page.getByLabel("Drop files here").setInputFiles(dropped);
    const chat = file("log.txt", "User: I sail a dinghy.\nAssistant: A fine boat.\n");
    await drop([chat, file("odd.json", '{"a":1}')]);
    await page.getByText("Stored 2 messages.").waitFor();
    expect(await page.getByRole("alert").textContent()).toMatch(/^odd\.json(?!.*--)/);
    await ana.forget({ memory: (await ana.list({ matching: "dinghy" })).items[0].id });
    await drop(chat);
    await page.getByText("Already known: 1. Erased earlier, and not stored again: 1.").waitFor();

    await scope("bo").remember("I keep bees.");
    const lines = await collect(memory.export({ tenant: "acme", subject: "bo" }));
    await drop(file("bo.jsonl", lines.map((line) => JSON.stringify(line)).join("\n")));
    await page.getByText("Restored 1 ledger entry").waitFor();
    expect(await region(page, "bo.jsonl").textContent()).not.toContain("promoted");
    expect(texts(await ana.list())).toContain("I keep bees.");
  });
});
