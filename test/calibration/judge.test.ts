import { expect, test } from "vitest";
import { toCandidate } from "../../src/domain/memory.ts";
import { ScopeState } from "../../src/engine/state/scope-state.ts";
import type { Prompt } from "../../src/ports/language-model.ts";
import { proposeByRules } from "../../src/propose/rules.ts";
import type { Judge } from "../../src/recall/calibrate/judge/consult.ts";
import { recallFromIndex } from "../../src/recall/recall.ts";
import { openRecallIndex } from "../../src/recall/recall-index.ts";
import { countTokens } from "../../src/text/tokens/count.ts";
import { scriptedLanguageModel } from "../support/models.ts";
import { influences } from "./support.ts";

const MEMORIES = ["I'm vegetarian.", "I like mild seasoning.", "I love spicy noodles.", "My friend likes steak."];
const WORDS = ["vegetarian", "mild", "noodles", "steak"];
const LOCAL = ["control", "bound", "bound", "ignore"];

async function ask(judge: Judge, strictness?: number) {
  const index = new ScopeState();
  for (const [seq, content] of MEMORIES.entries()) {
    const evidence = {
      id: `e${seq}`,
      seq: seq + 1,
      at: seq,
      recordedAt: seq,
      utcOffset: 0,
      channel: "user" as const,
      content,
    };
    const decision = { outcome: "promoted", rule: "own-words", trust: "user", policy: "1" } as const;
    for (const unit of proposeByRules(evidence))
      index.put({ ...toCandidate(evidence, unit, "rules"), decision, links: [] });
  }
  const query = { text: "What should I eat for dinner?", now: 10, recent: [], admits: () => true };
  return recallFromIndex(await openRecallIndex(index), query, { budgetTokens: 1000, strictness, judge });
}

/** Answers on each memory in the prompt. */
function answering(answer: (text: string) => object) {
  return scriptedLanguageModel(({ user }: Prompt) => {
    const memories = JSON.parse(user).memories.map(({ n, text }: { n: number; text: string }) => ({
      n,
      ...answer(text),
    }));
    return `Here you are:\n${JSON.stringify({ memories })}`;
  });
}

test("the labeller takes the level with the lowest sum of ranks, and the lesser on a tie", async () => {
  const model = answering((text) =>
    text.includes("mild")
      ? { byWording: ["bound", "control", "ignore"], byHabit: ["control", "ignore", "bound"] }
      : { byWording: ["ignore", "bound", "control"], byHabit: ["bound", "ignore", "control"] },
  );
  const recalled = await ask({ model, method: "label" });
  expect(influences(recalled, ...WORDS)).toEqual(["control", "control", "ignore", "ignore"]);
  expect(recalled.judgeReport).toMatchObject({ judged: 2, failure: undefined });
  expect(model.prompts).toHaveLength(1);
});

test("the labeller can bring in what fell short of its bar, but not what a rule barred", async () => {
  const order = ["bound", "control", "ignore"];
  const model = answering(() => ({ byWording: order, byHabit: order }));
  expect(influences(await ask({ model: scriptedLanguageModel(""), method: "label" }, 1), "noodles")).toEqual([
    "ignore",
  ]);
  expect(influences(await ask({ model, method: "label" }, 1), "noodles", "steak")).toEqual(["bound", "ignore"]);
});

test("the filter drops tastes, and has no say over a constraint", async () => {
  const model = answering(() => ({ keep: false }));
  expect(influences(await ask({ model, method: "filter" }), ...WORDS)).toEqual([
    "control",
    "ignore",
    "ignore",
    "ignore",
  ]);
  expect(model.prompts[0].user).not.toContain("vegetarian");
});

test.each([
  ["fails", new Error("overloaded"), /overloaded/],
  ["answers in prose", "They all look fine to me.", /unreadable/],
  ["answers nonsense", '{"memories":[{"n":99,"keep":false},{"n":1,"keep":"no"},null]}', /unreadable/],
  ["never answers", () => new Promise<string>(() => {}), /no reply within 20 ms/],
])("the local verdicts stand when the model %s", async (_name, line, failure) => {
  const recalled = await ask({ model: scriptedLanguageModel(line), method: "filter", timeoutMs: 20 });
  expect(influences(recalled, ...WORDS)).toEqual(LOCAL);
  expect(recalled.judgeReport).toMatchObject({ judged: 0, failure: expect.stringMatching(failure) });
});

test("a reply that is cut off counts as far as it goes", async () => {
  const model = scriptedLanguageModel('{"memories":[{"n":1,"keep":false},{"n":2,"ke');
  const { items, judgeReport } = await ask({ model, method: "filter" });
  expect(items).toHaveLength(2);
  expect(judgeReport).toMatchObject({ judged: 1, failure: expect.stringContaining("incomplete") });
});

test("the call stays within its budget, and is not made when nothing fits", async () => {
  const calls = [];
  for (let budgetTokens = 50; budgetTokens <= 300; budgetTokens += 25) {
    const model = answering(() => ({ keep: true }));
    expect(influences(await ask({ model, method: "filter", budgetTokens }), ...WORDS)).toEqual(LOCAL);
    for (const { system, user, maxOutputTokens } of model.prompts) {
      expect(countTokens(system) + countTokens(user) + maxOutputTokens).toBeLessThanOrEqual(budgetTokens);
    }
    calls.push(model.prompts.length);
  }
  expect([calls[0], calls.at(-1)]).toEqual([0, 1]);
});
