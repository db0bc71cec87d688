import { describe, expect, it } from "vitest";
import type { Memory } from "../../src/domain/memory.ts";
import { arbitrate } from "../../src/recall/arbitrate/arbitrate.ts";
import { openScope, said, texts } from "../support/memory.ts";
import { NOW, Notebook } from "./support.ts";

/** Says each message a day after the last, and arbitrates as if only the first had been retrieved. */
async function decide(messages: string[], text: string, purpose: "search" | "recall", admits = (_: Memory) => true) {
  const notebook = new Notebook();
  const memories = [];
  for (const [i, content] of messages.entries()) memories.push(...(await notebook.say(content, `2024-06-0${i + 1}`)));
  const [memory] = memories;
  const hits = [{ memory: memory as Memory, score: 0.8, signals: { cosine: 0.6 } }];
  const { kept, dropped } = arbitrate(
    hits,
    { text, now: Date.parse(NOW), recent: [], admits },
    notebook.timeline,
    purpose,
  );
  return {
    kept,
    shown: kept.map((hit) => `${hit.validity.status}: ${hit.memory.text}`),
    reasons: dropped.map(({ reason }) => reason),
  };
}

const MOVES = ["I live in Lisbon.", "I moved to Porto.", "I moved to Braga."];

describe("arbitration", () => {
  it("serves the latest value in place of a superseded hit, with its score and signals", async () => {
    const { kept, shown, reasons } = await decide(MOVES, "Where do I live?", "recall");
    expect([shown, reasons]).toEqual([["current: I moved to Braga."], ["superseded"]]);
    expect(kept).toMatchObject([{ score: 0.8, signals: { cosine: 0.6 } }]);
  });

  it("keeps a superseded value for search, below its successor", async () => {
    expect((await decide(MOVES, "Lisbon", "search")).shown).toEqual([
      "current: I moved to Braga.",
      "superseded: I live in Lisbon.",
    ]);
  });

  it.each([
    "Where did I live before?",
    "What was my previous city?",
    "Where did I use to live?",
    "Which cities have I lived in?",
    "我以前住在哪里？",
  ])("keeps it, marked, for %j", async (question) => {
    expect((await decide(MOVES, question, "recall")).shown).toContain("superseded: I live in Lisbon.");
  });

  it.each([
    "I was wondering what to do near home. Any ideas?",
    "What should I eat before a run?",
    "How old is my town?",
    "Should I change trains?",
  ])("drops it for %j", async (question) => {
    expect((await decide(MOVES, question, "recall")).shown).toEqual(["current: I moved to Braga."]);
  });

  it("brings in the other side of a dispute, the newer first", async () => {
    const { shown } = await decide(["I love coffee.", "I don't drink coffee."], "Order me a drink", "recall");
    expect(shown).toEqual(["disputed: I don't drink coffee.", "disputed: I love coffee."]);
  });

  it("shows a bare correction with what it corrects", async () => {
    const { shown } = await decide(
      ["My locker number is 54.", "Sorry, I meant 45."],
      "Which locker is mine?",
      "recall",
    );
    expect(shown).toEqual(["current: Sorry, I meant 45.", "superseded: My locker number is 54."]);
  });

  it("keeps a superseded value, marked, for a question about what it says besides", async () => {
    const moves = ["I live in Leeds with my two cats.", "I moved to York."];
    expect((await decide(moves, "Do I have cats?", "recall")).shown).toContain(
      "superseded: I live in Leeds with my two cats.",
    );
    expect((await decide(moves, "Where do I live?", "recall")).shown).toEqual(["current: I moved to York."]);
  });

  it("drops a state whose time has passed", async () => {
    expect((await decide(["I'm in Rome until Friday."], "Where am I?", "recall")).reasons).toEqual([
      "its time has passed",
    ]);
  });

  it("brings in nothing that the caller may not see, and does not revive the old value", async () => {
    expect((await decide(MOVES, "Where do I live?", "recall", ({ text }) => text.includes("Lisbon"))).shown).toEqual(
      [],
    );
  });
});

describe("through the public interface", () => {
  const jobs = [said("I work at Norvik", "2024-01-15"), said("I now work at Quillon", "2024-06-01")];

  it.each([
    ["in order", jobs],
    ["in reverse", jobs.toReversed()],
  ])("a new employer replaces the old, imported %s", async (_, messages) => {
    const ana = await openScope();
    for (const message of messages) await ana.remember([message]);
    expect(texts(await ana.recall("Where do I work?"))).toEqual(["I now work at Quillon"]);
    expect(texts(await ana.recall("Where do I work?", { asOf: "2024-03-01" }))).toEqual(["I work at Norvik"]);
    expect((await ana.search("Norvik")).items.map(({ status }) => status)).toEqual(["current", "superseded"]);
  });

  it("a date survives the merging of a dated statement with an undated one", async () => {
    const ana = await openScope();
    await ana.remember([
      said("I ran the Lund race on 2024-05-04.", "2024-05-06"),
      said("I ran the Lund race.", "2024-09-01"),
    ]);
    const { items } = await ana.search("Which race did I run in May 2024?");
    expect(items).toMatchObject([{ dates: ["2024-05-04"], sources: [{}, {}] }]);
  });

  it("ten parallel adds of one statement leave one memory", async () => {
    const ana = await openScope();
    await Promise.all(Array.from({ length: 10 }, () => ana.remember("I keep bees")));
    expect(texts(await ana.search("bees"))).toEqual(["I keep bees"]);
  });

  it("forgetting the middle of a chain does not bring back its start", async () => {
    const ana = await openScope();
    await ana.remember(MOVES.map((content, i) => said(content, `2024-0${i + 1}-01`, { session: `s${i}` })));
    await ana.forget({ session: "s1" });
    expect((await ana.search("Lisbon")).items.map(({ text, status }) => [text, status])).toEqual([
      ["I moved to Braga.", "current"],
      ["I live in Lisbon.", "superseded"],
    ]);
  });
});
