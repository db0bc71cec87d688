import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { type Memory, toCandidate } from "../../src/domain/memory.ts";
import { ScopeState } from "../../src/engine/state/scope-state.ts";
import { proposeByRules } from "../../src/propose/rules.ts";
import { retrieve } from "../../src/recall/rank/retrieve.ts";
import { SearchIndex } from "../../src/recall/rank/search-index.ts";
import { quantize } from "../../src/vectors/embedding.ts";
import { top } from "../../src/vectors/top.ts";

function indexOf(contents: readonly string[], vectorOf = (_: string): number[] | undefined => undefined) {
  const index = new ScopeState();
  contents.forEach((content, i) => {
    const evidence = { id: `e${i}`, seq: i + 1, recordedAt: 0, at: i, utcOffset: 0, content, session: "s" };
    const voiced = { ...evidence, channel: "user", name: i % 2 ? "Joram" : "Tamsin" } as const;
    for (const proposal of proposeByRules(voiced)) {
      const candidate = toCandidate(voiced, proposal, "rules");
      const vector = vectorOf(candidate.text);
      const decision = { outcome: "promoted", rule: "test", trust: "user", policy: "1" } as const;
      index.put({ ...candidate, embedding: vector && quantize(vector), decision, links: [] });
    }
  });
  return index;
}

async function found(index: ScopeState, text: string, more = {}, options = {}) {
  const hits = await retrieve(
    await SearchIndex.open(index),
    { text, now: 0, recent: [], admits: () => true, ...more },
    { limit: 5, ...options },
  );
  return hits.map(({ memory }) => memory.text);
}

describe("what the caller may not see", () => {
  it("is left out before the cut", async () => {
    const index = indexOf([
      "A ferry passed the point at dusk.",
      ...Array.from({ length: 500 }, (_, i) => `Ferry ${i}.`),
    ]);
    const admits = ({ evidence }: Memory) => evidence.seq === 1;
    expect(await found(index, "ferry", { admits })).toEqual(["A ferry passed the point at dusk."]);
  });

  it("leads to nothing beside it", async () => {
    const index = indexOf(["The trip went well. How is your asthma?", "Much better now."]);
    expect(await found(index, "asthma")).toContain("Much better now.");
    expect(await found(index, "asthma", { admits: ({ text }: Memory) => !text.includes("asthma") })).toEqual([]);
  });

  it("is never shown to the reranker", async () => {
    const index = indexOf(["How is your asthma?", "The cycling helps. My asthma is mild."]);
    const shown: string[] = [];
    const score = async (_: string, passages: readonly string[]) => passages.map((passage) => shown.push(passage));
    const admits = ({ text }: Memory) => !text.includes("asthma");
    await found(index, "cycling", { admits }, { reranker: { id: "spy", score } });
    expect(shown).toEqual(["Joram: The cycling helps."]);
  });

  it("is asked about lazily", async () => {
    const index = indexOf(Array.from({ length: 1500 }, (_, i) => `Ferry ${i}.`));
    let asked = 0;
    await found(index, "ferry", { admits: () => ++asked > 0 });
    expect(asked).toBeLessThan(400);
  });
});

it("ranks a unit that still awaits its vector beside those that have one", async () => {
  const index = indexOf(["The boat is blue.", "The kettle broke.", "The ferry leaves at noon."], (text) =>
    text.includes("ferry") ? undefined : text.includes("boat") ? [1, 1, 0] : [0, 0, 1],
  );
  const hits = await found(index, "ferry", { embedding: quantize([1, 0, 0]) });
  expect(hits.slice(0, 2).sort()).toEqual(["The boat is blue.", "The ferry leaves at noon."]);
});

it("reads a short follow-up with the turns before it", async () => {
  const index = indexOf(["The kayak cost 400 euros.", "Lovely.", "Indeed.", "Quite.", "The tent cost 90 euros."]);
  for (const thing of ["kayak", "tent"]) {
    const recent = [{ role: "user", content: `I might sell the ${thing}.` }];
    expect((await found(index, "What did it cost?", { recent }))[0]).toContain(thing);
  }
});

it("top agrees with a full sort", () => {
  const scoresOf = fc.array(fc.integer({ min: -2, max: 9 }), { maxLength: 80 });
  const property = fc.property(scoresOf, fc.nat(20), (scores, count) => {
    const passes = (position: number) => position % 3 !== 0;
    const sorted = [...scores.keys()]
      .filter((i) => scores[i] > 0 && passes(i))
      .sort((a, b) => scores[b] - scores[a] || b - a);
    expect(top(Float32Array.from(scores), count, passes)).toEqual(sorted.slice(0, count));
  });
  fc.assert(property, { seed: 7 });
});
