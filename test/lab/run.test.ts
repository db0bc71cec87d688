import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import {
  bm25,
  bundled,
  cachedEmbedder,
  cachedReranker,
  evaluate,
  type MemorySystem,
  memvouch,
} from "../../src/lab/index.ts";
import { scriptedEmbedder } from "../support/models.ts";
import { directoryWith, oneCase, plainSystem, resultOf } from "./support.ts";

describe("the cache", () => {
  test("computes each text once for each embedder and purpose, across openings", async () => {
    const directory = directoryWith();
    const [embedder, other] = [scriptedEmbedder(), scriptedEmbedder({ id: "other" })];
    const first = await cachedEmbedder(embedder, directory).embed(["a b", "c", "a b"], "passage");
    const again = await cachedEmbedder(embedder, directory).embed(["c", "d", "a b"], "passage");
    await cachedEmbedder(embedder, directory).embed(["c"], "query");
    await cachedEmbedder(other, directory).embed(["c"], "passage");
    expect([again[2], again[0]]).toEqual(first.slice(0, 2));
    expect(embedder.calls).toEqual([["a b", "c"], ["d"], ["c"]]);
    expect(other.calls).toEqual([["c"]]);
  });

  test("keeps a reranker's scores apart by query", async () => {
    let pairs = 0;
    const score = async (query: string, passages: readonly string[]) => {
      pairs += passages.length;
      return passages.map((passage) => query.length - passage.length);
    };
    const reranker = cachedReranker({ id: "lengths", score }, directoryWith());
    const scores = [
      await reranker.score("a", ["bb"]),
      await reranker.score("a", ["c", "bb"]),
      await reranker.score("aaa", ["bb"]),
    ];
    expect({ scores, pairs }).toEqual({ scores: [[-1], [0, -1], [1]], pairs: 3 });
  });

  test("says what to do about a damaged file", async () => {
    const directory = directoryWith();
    writeFileSync(join(directory, "embeddings.sqlite"), "not a database, though long enough to be taken for one");
    await expect(cachedEmbedder(scriptedEmbedder(), directory).embed(["a"], "query")).rejects.toThrow(
      /embeddings\.sqlite.*Delete it/,
    );
  });
});

describe("resuming", () => {
  function counting(failAt = Number.POSITIVE_INFINITY): MemorySystem & { asked: string[] } {
    const asked: string[] = [];
    const system = plainSystem({
      retrieve(all, query) {
        if (asked.length === failAt) throw new Error("power cut");
        asked.push(query);
        return all.filter(({ text }) => text.length % 3 === query.length % 3);
      },
    });
    return { ...system, asked };
  }

  test("asks only what an interrupted run had not, and gives the same figures", async () => {
    const [sample, journal] = [bundled("sample"), directoryWith()];
    const whole = await resultOf(sample, counting());
    await expect(resultOf(sample, counting(15), { journal })).rejects.toThrow(
      "plain on sample failed in case allotment: power cut",
    );
    const rest = counting();
    const resumed = await resultOf(sample, rest, { journal, resume: true });
    expect(rest.asked).toHaveLength(26 - 15);
    expect([resumed.figures, resumed.signature, resumed.misses]).toEqual([
      whole.figures,
      whole.signature,
      whole.misses,
    ]);
  });

  test("reuses nothing unasked, or after a change of case, setting or setup", async () => {
    const journal = directoryWith();
    const asked = async (message: string, options: object, setup?: string) => {
      const system = { ...counting(), setup };
      await resultOf(oneCase([message], [{ text: "Sport?", needed: "I ski" }]), system, {
        journal,
        resume: true,
        ...options,
      });
      return system.asked.length;
    };
    expect([await asked("I ski", {}), await asked("I ski", {})]).toEqual([1, 0]);
    expect([
      await asked("I ski", { resume: false }),
      await asked("I ski well", {}),
      await asked("I ski", { k: 7 }),
      await asked("I ski", {}, "v2"),
    ]).toEqual([1, 1, 1, 1]);
  });
});

test("progress runs up to its total", async () => {
  const notices: unknown[] = [];
  await resultOf(bundled("sample"), bm25(), { notify: (notice) => notices.push(notice) });
  expect(notices.at(-1)).toMatchObject({ task: "bm25 on sample", done: 38, total: 38 });
});

test("memvouch is not measured on keywords while the report claims an embedder", async () => {
  const embedder = Object.assign(scriptedEmbedder(), { available: false });
  await expect(resultOf(bundled("sample"), await memvouch({ embedder }))).rejects.toMatchObject({
    code: "MODEL_UNAVAILABLE",
  });
});

test.each([
  [{ k: 0 }, "k: Too small"],
  [{ strictness: [2] }, "strictness: Too big"],
  [{ systems: [] }, "at least one system"],
  [{ systems: [bm25(), bm25()] }, 'named "bm25"'],
])("refuses %j", async (options, message) => {
  await expect(evaluate({ datasets: [bundled("sample")], systems: [bm25()], ...options })).rejects.toThrow(message);
});
