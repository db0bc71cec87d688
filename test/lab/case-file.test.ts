import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { messagesOf } from "../../src/lab/case.ts";
import { oneCase, written } from "./support.ts";

const EXAMPLE = /```yaml\n([^`]+)```/.exec(readFileSync("docs/lab.md", "utf8"))?.[1] ?? "";

test("the manual's example reads as it says", () => {
  const [{ conversations, questions }] = written(EXAMPLE).cases;
  expect(messagesOf(conversations).map(({ role, at }) => [role, at.slice(0, 10)])).toEqual([
    ["user", "2026-01-10"],
    ["assistant", "2026-01-10"],
    ["user", "2026-03-01"],
  ]);
  expect(questions[0]).toMatchObject({
    now: "2026-03-02T00:00:00.000Z",
    facts: [
      { use: "needed", ref: "s2:1", partial: true },
      { use: "outdated", ref: "s1:1", partial: true },
    ],
  });
});

test.each([
  ["a byte order mark and CRLF", `\ufeff${EXAMPLE.replaceAll("\n", "\r\n")}`],
  ["UTF-16", Buffer.from(`\ufeff${EXAMPLE}`, "utf16le")],
  ["CR line ends", EXAMPLE.replaceAll("\n", "\r")],
  ["a code fence", `\`\`\`yaml\n${EXAMPLE}\`\`\`\n`],
  ["gzip", gzipSync(EXAMPLE)],
])("a file with %s reads the same", (_, content) => {
  expect(written(content).cases).toEqual(written(EXAMPLE).cases);
});

test("YAML values stay as typed", () => {
  const { cases } = written(
    "cases:\n- conversations: [messages: [{role: User, content: 007}]]\n  questions:\n  - text: Version?\n    answer: 1.10\n    needed:",
  );
  expect(cases[0]).toMatchObject({
    conversations: [{ messages: [{ role: "user", content: "007" }] }],
    questions: [{ answer: "1.10", facts: [] }],
  });
});

test("a quote is found whatever its case and punctuation, and a paraphrase by its ref", () => {
  const { cases } = oneCase(
    ["I’m at the  Café, today", { user: "We keep goats", ref: "farm", at: "2026-01-01T23:00:00-08:00" }],
    [{ text: "Where?", needed: ["i'm at the cafe", { text: "They own goats", ref: "farm" }] }],
  );
  expect(cases[0].questions[0].facts.map(({ ref }) => ref)).toEqual(["s1:1", "farm"]);
  expect(cases[0].conversations[1].messages[0].at).toBe("2026-01-01T23:00:00-08:00");
});

test.each([
  [["I ski"], { needed: "I skate" }, 'question 1: no message holds "I skate"'],
  [["I ski a lot", "I ski badly"], { needed: "I ski" }, 'several messages hold "I ski"'],
  [["I ski"], { needed: { text: "x", ref: "m9" } }, 'no message has the ref "m9"'],
  [["I ski"], { needs: "I ski" }, 'cases[0].questions[0]: Unrecognized key: "needs"'],
  [["I ski"], {}, "has nothing to check"],
  [[{ user: "I ski", at: "01/02/2026" }], { needed: "I ski" }, "messages[0].at: expected an ISO 8601"],
  [
    [
      { user: "a", ref: "x" },
      { user: "b", ref: "x" },
    ],
    { needed: "a" },
    '"x" is used twice',
  ],
])("a mistake is refused with its place: %j %j", (messages, question, message) => {
  expect(() => oneCase(messages, [{ text: "Sport?", ...question }])).toThrow(message);
});

test.each([
  ["", "it is empty"],
  ["cases:\n  - id: [", "line 2"],
  [
    `a: &a [x, x, x, x]\n${[..."abcdefghi"].map((name, i) => `${"bcdefghij"[i]}: &${"bcdefghij"[i]} [*${name}, *${name}, *${name}, *${name}]`).join("\n")}`,
    "alias",
  ],
])("a file that holds no cases is refused: %#", (content, message) => {
  expect(() => written(content)).toThrow(message);
});
