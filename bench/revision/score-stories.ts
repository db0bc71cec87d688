// npx tsx bench/revision/score-stories.ts FILE [--misses]
// Stores whole stories a line at a time, and counts what became of the lines that ended and of those that did not.
// The lines have the format of training/revision/WRITING.md's diaries, with a blank line between stories.
import { readFileSync } from "node:fs";
import { openMemory } from "../../src/index.ts";

const LINE = /^(?:\d+\. )?(.+?)(?: << ([\d ]+?))?(?: <\? ([\d ]+))?$/;
const WEEK = 7 * 86_400_000;
const [file = "", ...flags] = process.argv.slice(2);
const memory = await openMemory({ url: ":memory:" });
const counts = {
  ended: { superseded: 0, disputed: 0, current: 0 },
  standing: { superseded: 0, disputed: 0, current: 0 },
};

for (const [index, story] of readFileSync(file, "utf8").trim().split(/\n\n+/).entries()) {
  const scope = memory.scope({ subject: `story ${index}` });
  const lines = story.split("\n").map((line) => LINE.exec(line.trim()) ?? []);
  const named = (group: number): Set<number> =>
    new Set(lines.flatMap((line) => line[group]?.split(" ").map(Number) ?? []));
  const [ended, arguable] = [named(2), named(3)];
  const ids: string[][] = [];
  for (const [at, [, text = ""]] of lines.entries()) {
    const [content = "", question] = text.split(" >> ").reverse();
    const said = { at: new Date(Date.UTC(2025, 0, 1) + at * WEEK).toISOString(), session: "story" };
    if (question) await scope.remember({ role: "assistant", content: question, ...said });
    ids.push((await scope.remember({ role: "user", content, ...said })).promoted.map(({ id }) => id));
  }
  for (const [at, units] of ids.entries()) {
    if (arguable.has(at + 1) && !ended.has(at + 1)) continue;
    const statuses = await Promise.all(units.map(async (id) => (await scope.get(id))?.status));
    const status = (["superseded", "disputed"] as const).find((one) => statuses.includes(one)) ?? "current";
    // A dispute marks its newer side too, which is right when the line did end another.
    const outcome =
      status === "disputed" && !ended.has(at + 1) && (lines[at]?.[2] ?? lines[at]?.[3]) ? "current" : status;
    counts[ended.has(at + 1) ? "ended" : "standing"][outcome] += 1;
    if (flags.includes("--misses") && ended.has(at + 1) === (outcome === "current"))
      console.log(outcome, lines[at]?.[0]);
  }
}
await memory.close();
console.table(counts);
