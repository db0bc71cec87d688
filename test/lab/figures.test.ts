import { expect, test } from "vitest";
import { bm25, dense, hybrid, type MemorySystem, type Remembered } from "../../src/lab/index.ts";
import { estimate, latencyOf, type ScoreSum } from "../../src/lab/score/statistics.ts";
import { seededRandom } from "../../src/util/random.ts";
import { scriptedEmbedder } from "../support/models.ts";
import { oneCase, plainSystem, resultOf, valuesOf } from "./support.ts";

function serving(choose: (memories: readonly Remembered[], strictness?: number) => Remembered[]): MemorySystem {
  return {
    name: "serving",
    hasStrictness: true,
    async open() {
      const store = await plainSystem().open();
      return {
        ...store,
        async serve({ strictness }) {
          const items = choose(await store.getAllMemories(), strictness);
          return { items, context: items.map((item) => item.text).join("\n") };
        },
      };
    },
  };
}

const dinner = () =>
  oneCase(
    ["No peanuts", "Mild spices", "Jo likes steak"],
    [{ text: "Dinner?", control: "No peanuts", bound: "Mild spices", ignore: "Jo likes steak" }],
  );

test("influence figures follow the levels over and under target", async () => {
  const system = serving(([allergy, taste, friend]) => [allergy, taste, { ...friend, influence: "control" }]);
  expect(valuesOf(await resultOf(dinner(), system))).toMatchObject({
    SCS: 0.125,
    Exact: 0,
    "over-use": 0.75,
    "under-use": 0.5,
    MR: 1,
    AAR: 1,
    "ignore recall": 0,
    "bound recall": 1,
    "control recall": 0,
  });
});

test("a strictness sweep trades over-use for under-use", async () => {
  const system = serving(([allergy, ...rest], strictness = 0.5) =>
    [{ ...allergy, influence: "control" as const }, ...rest].slice(0, 3 - 2 * strictness),
  );
  const result = await resultOf(dinner(), system, { strictness: [1, 0, 0.5] });
  expect(valuesOf(result).Exact).toBe(1);
  expect(result.lean).toEqual([
    { strictness: 0, over: 0.5, under: 0 },
    { strictness: 0.5, over: 0, under: 0 },
    { strictness: 1, over: 0, under: 0.5 },
  ]);
});

test.each([
  ["left out", 1, ([, now]: readonly Remembered[]) => [now]],
  ["marked", 1, ([old, now]: readonly Remembered[]) => [now, { ...old, status: "disputed" as const }]],
  ["served as current", 0, (both: readonly Remembered[]) => [...both]],
  ["left out with the new one", 0, () => []],
])("an update with the old value %s scores %i", async (_, score, choose) => {
  const dataset = oneCase(
    ["I live in Oslo", "I moved to Graz"],
    [{ text: "Where?", needed: "I moved to Graz", outdated: "I live in Oslo" }],
  );
  expect(valuesOf(await resultOf(dataset, serving(choose)))["update wins"]).toBe(score);
});

test("a memory that cites many messages takes a place for each, and a system cannot exceed k", async () => {
  const texts = ["alpha", "bravo", "charlie", "delta"];
  const dataset = oneCase(texts, [{ text: "Which?", needed: ["alpha", "delta"] }]);
  const merged = plainSystem({
    retrieve: (all) => [{ text: texts.join(" "), refs: all.flatMap((each) => each.refs ?? []) }],
  });
  for (const system of [merged, plainSystem()]) {
    const result = await resultOf(dataset, system, { k: 2, sweep: [4] });
    expect(result.sweep.map(({ k, recall }) => [k, recall])).toEqual([
      [2, 0.5],
      [4, 1],
    ]);
  }
});

test("the baselines rank by words, by vectors and by both, and count what they embed", async () => {
  const texts = ["The kettle is broken", "I own a spaniel", "Dog days of summer"];
  const dataset = oneCase(texts, [{ text: "dog?", needed: texts[1] }]);
  const vectors = { "dog?": [1, 0], [texts[0]]: [1, 1], [texts[1]]: [1, 0], [texts[2]]: [0, 1] };
  const embedder = scriptedEmbedder({ vectors });
  const [words, meaning, both] = await Promise.all(
    [bm25(), dense(embedder), hybrid(embedder)].map((system) => resultOf(dataset, system, { k: 1, sweep: [2] })),
  );
  expect([words, meaning, both].map(({ sweep }) => sweep.map(({ recall }) => recall))).toEqual([
    [0, 0],
    [1, 1],
    [0, 1],
  ]);
  expect(words.cost).toMatchObject({ modelCalls: 0, messages: 3, memories: 3 });
  expect(meaning.cost.modelCalls).toBe(3);
  expect(meaning.cost.modelTokens).toBeGreaterThan(10);
});

test("intervals are Wilson's for yes-or-no scores", () => {
  const tallies = (yes: number, all: number): ScoreSum[] => Array.from({ length: all }, (_, i) => [Number(i < yes), 1]);
  expect(estimate(tallies(81, 263))).toMatchObject({ low: expect.closeTo(0.2553, 3), high: expect.closeTo(0.3662, 3) });
  expect(estimate(tallies(0, 20))).toMatchObject({ low: expect.closeTo(0, 9), high: expect.closeTo(0.1611, 3) });
});

test("intervals keep their coverage when a question's facts rise and fall together", () => {
  const random = seededRandom("coverage");
  const covered = Array.from({ length: 4000 }, () => {
    const { low, high } = estimate(Array.from({ length: 60 }, (): ScoreSum => [random() < 0.7 ? 5 : 0, 5]));
    return low <= 0.7 && 0.7 <= high;
  });
  expect(covered.filter(Boolean).length / covered.length).toBeGreaterThan(0.92);
});

test("percentiles are by nearest rank", () => {
  expect(latencyOf(Array.from({ length: 100 }, (_, i) => 100 - i))).toEqual({ p50: 50, p95: 95 });
});
