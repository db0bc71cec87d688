import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { plainSystem, resultOf, valuesOf, written } from "./support.ts";

const manual = readFileSync("docs/lab.md", "utf8").split("## Three short formats")[1];
const [CHANGES, BEARING, STORIES] = Array.from(manual.matchAll(/```\w+\n([^`]+)```/g), ([, text]) => text);

test("a system that never revises keeps everything and notices nothing", async () => {
  expect(valuesOf(await resultOf(written(CHANGES, "changes.tsv"), plainSystem()))).toEqual({ noticed: 0, kept: 1 });
});

test("a system that serves everything has all that is needed and withholds nothing", async () => {
  expect(valuesOf(await resultOf(written(BEARING, "bearing.json"), plainSystem()))).toEqual({ needed: 1, withheld: 0 });
});

test("a story is right only without what is out of date", async () => {
  const story = written(STORIES, "stories.json");
  expect(valuesOf(await resultOf(story, plainSystem()))).toMatchObject({ right: 0, needed: 1 });
  expect(valuesOf(await resultOf(story, plainSystem({ retrieve: (all) => all.slice(-1) })))).toMatchObject({
    right: 1,
  });
});

test.each([CHANGES, BEARING, STORIES])("a byte order mark and CRLF change nothing: %#", (text) => {
  expect(written(`\ufeff${text.replaceAll("\n", "\r\n")}`).cases).toEqual(written(text).cases);
});

test.each([
  ["changed\thome\tonly three columns", /Cannot read/],
  [BEARING.replace("[0]", "[2]"), /names statement 2, but they count from 0 to 1/],
  [STORIES.replace('["new"]', '["newer"]'), /no message of move has the ref "newer"/],
])("a mistake is named: %#", (text, message) => {
  expect(() => written(text)).toThrow(message);
});
