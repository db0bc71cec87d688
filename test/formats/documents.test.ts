import { join } from "node:path";
import { expect, test } from "vitest";
import { IMPORT_LIMITS } from "../../src/formats/index.ts";
import { fixture, folderOf, pdfOf, read, readSource } from "./support.ts";

const sections = async (content: string, name: string) =>
  (await read(content, { name })).messages.map(({ metadata, content }) => [
    metadata?.heading ?? metadata?.page,
    content,
  ]);

test("Markdown splits on headings, keeps code and drops what is hidden", async () => {
  expect(await sections(fixture("handbook.md"), "h.md")).toEqual([
    ["Boathouse > Keys", "Keys\n\nThe spare key hangs behind the blue oar."],
    [
      "Boathouse > Repairs",
      "Repairs\n\nLog a `<script>` repair like this:\n\n```sh\n# not a heading\nlog <title>\n```",
    ],
  ]);
});

test("HTML gives only what a reader would see", async () => {
  expect(await sections(fixture("handbook.html"), "page")).toEqual([
    ["Boathouse > Keys", "Keys\n\nThe spare key hangs behind the blue oar & rope."],
    ["Boathouse > Fees", "Fees\n\nAdult | 12\nChild | 5\n\n- Cash\n- Card"],
  ]);
});

test("a PDF gives a message a page, with its lines joined", async () => {
  expect(await sections(pdfOf(["The spare key hangs", "behind the oar."], [], ["Adults pay 12."]), "h.pdf")).toEqual([
    [1, "The spare key hangs behind the oar."],
    [3, "Adults pay 12."],
  ]);
  await expect(read(pdfOf([]))).rejects.toThrow("OCR");
  await expect(read("%PDF-1.4\nnothing")).rejects.toThrow("damaged");
});

test("long text is split between paragraphs, and loses nothing", async () => {
  const text = Array.from({ length: 2000 }, (_, index) => `This is paragraph ${index}.`).join("\n\n");
  const parts = (await read(text)).messages.map(({ content }) => content);
  expect(parts.join("\n\n")).toBe(text);
  expect(Math.max(...parts.map((part) => part.length))).toBeLessThanOrEqual(IMPORT_LIMITS.sectionCharacters);
});

test("a changed file keeps the refs of its unchanged sections", async () => {
  const before = await read("# A\none\n# B\ntwo");
  const after = await read("# A\none\n# B\nthree");
  expect(after.refs.map((ref) => before.refs.includes(ref))).toEqual([true, false]);
  expect(after.events).toContainEqual({ type: "document", origin: "f", refs: after.refs });
});

test("a folder goes on past files that it cannot read, and leaves hidden ones alone", async () => {
  const folder = folderOf({ "a.json": "{}", "b/notes.txt": "Oil the oars.", "id.pem": "key", ".env": "KEY=1" });
  const { messages, skipped } = await readSource(folder);
  expect(messages).toMatchObject([{ role: "document", origin: join(folder, "b/notes.txt") }]);
  expect(skipped).toEqual([
    expect.stringContaining("a.json: this JSON"),
    expect.stringContaining("id.pem: not a type"),
  ]);
});
