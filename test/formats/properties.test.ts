import fc from "fast-check";
import { expect, test } from "vitest";
import { MemvouchError } from "../../src/domain/errors.ts";
import { recordsOf } from "../../src/formats/json/records.ts";
import { readTime, writeTime } from "../../src/formats/turns/times.ts";
import { chunked, fixture, read, readSource } from "./support.ts";

const RUNS = { seed: 7, numRuns: 200 };

type Chat = { id: string; messages: { n: number }[] };
const ownedIn = ({ id, messages }: Chat) => messages.map(({ n }) => id + n);

async function scan(text: string, size: number, limit?: number) {
  async function* pieces() {
    for (let at = 0; at < text.length; at += size) yield text.slice(at, at + size);
  }
  const values: unknown[] = [];
  for await (const records of recordsOf(pieces(), "f", limit)) {
    for (const record of records) values.push(record.type === "json" ? record.value : record.reason);
  }
  return values;
}

test("the records agree with JSON.parse, however the text is laid out and cut", () => {
  const objects = fc.array(fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 3 })), { maxLength: 5 });
  return fc.assert(
    fc.asyncProperty(objects, fc.integer({ min: 1, max: 40 }), fc.constantFrom(0, 2), async (list, size, indent) => {
      const expected = JSON.parse(JSON.stringify(list));
      expect(await scan(JSON.stringify(list, null, indent), size)).toEqual(expected);
      expect(await scan(list.map((one) => JSON.stringify(one, null, indent)).join("\n"), size)).toEqual(expected);
    }),
    RUNS,
  );
});

test("an object past the record limit is read in parts, and what cannot be divided is skipped", async () => {
  const messages = Array.from({ length: 90 }, (_, n) => ({ n }));
  const parts = (await scan(JSON.stringify({ id: "c", messages }, null, 1), 10, 200)) as Chat[];
  expect(parts.length).toBeGreaterThan(3);
  expect(parts.flatMap(ownedIn)).toEqual(messages.map(({ n }) => `c${n}`));

  const list = ["a", "b"].map((id) => ({ id, messages }));
  const nested = (await scan(JSON.stringify({ chats: { list } }, null, 1), 10, 200)) as { chats: { list: Chat[] } }[];
  expect(nested.flatMap(({ chats }) => chats.list.flatMap(ownedIn))).toEqual(list.flatMap(ownedIn));

  const long = `{"a":"${"x".repeat(9999)}"}\n{"b":1}`;
  expect(await scan(long, 10, 50)).toEqual(["over 100 characters long", { b: 1 }]);
});

test("slips of the hand are forgiven, and a broken item costs that item alone", async () => {
  const text = '// chat\n[\n{"a":"http://x", // first\n"b":[1,],},\n{"a":1 "b":2},\n{"a":"\\ud83d\\udc1d"},\n]';
  expect(await scan(text, 5)).toEqual([{ a: "http://x", b: [1] }, "not valid JSON", { a: "🐝" }]);
});

test("any text survives JSON Lines and CSV, cut at any byte", () => {
  const text = fc
    .string({ unit: fc.constantFrom(..."aé語🐝\u2028\n\t\"',;\\{}[] "), maxLength: 30 })
    .map((s) => `a${s}z`);
  return fc.assert(
    fc.asyncProperty(text, fc.integer({ min: 1, max: 9 }), async (content, size) => {
      for (const file of [
        JSON.stringify({ role: "user", content }),
        `role,text\nuser,"${content.replaceAll('"', '""')}"`,
      ]) {
        expect((await readSource(chunked(file, size))).said).toEqual([`user: ${content}`]);
      }
    }),
    RUNS,
  );
});

test("a time that is written reads back the same", () => {
  const time = fc.record({ at: fc.integer({ min: 0, max: 4e12 }), utcOffset: fc.integer({ min: -720, max: 840 }) });
  fc.assert(
    fc.property(time, (one) => void expect(readTime(writeTime(one), {})).toEqual(one)),
    RUNS,
  );
});

test("a damaged file gives distinct refs or a MemvouchError, never a crash", () => {
  const files = ["chat.csv", "chat.jsonl", "chat.txt", "handbook.md", "handbook.html"].map(fixture);
  const edit = fc.tuple(
    fc.nat(600),
    fc.nat(20),
    fc.string({ unit: fc.constantFrom(...'\n"{}[]<>,:#`-0\\é'), maxLength: 4 }),
  );
  return fc.assert(
    fc.asyncProperty(fc.constantFrom(...files), fc.array(edit, { maxLength: 6 }), async (file, edits) => {
      const damaged = edits.reduce((text, [at, cut, added]) => text.slice(0, at) + added + text.slice(at + cut), file);
      await read(damaged).then(
        ({ refs }) => expect(new Set(refs).size).toBe(refs.length),
        (error) => expect(error).toBeInstanceOf(MemvouchError),
      );
    }),
    { ...RUNS, numRuns: 600 },
  );
});

test.each(["undefined", "None", "'x'", "tru", "1.", "é", '"C:\\Users\\é"', '"\\u12"', '"a\x01]"'])(
  "the bad token %j costs its item alone",
  async (token) => {
    const list = `[{"a":1},{"a":${token},"b":["]"]},{"a":3}]`;
    for (const size of [1, 999]) expect(await scan(list, size)).toEqual([{ a: 1 }, "not valid JSON", { a: 3 }]);
  },
);

test("Python's NaN and Infinity are read as no value", async () => {
  const [record, read] = ['{"a":NaN,"b":[-Infinity, Infinity ],"c":"NaN"}', { a: null, b: [null, null], c: "NaN" }];
  expect(await scan(`${record}\n${record}`, 9)).toEqual([read, read]);
  expect(await scan(`[${new Array(500).fill(record)}]`, 2001)).toEqual(new Array(500).fill(read));
});
