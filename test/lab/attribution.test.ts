import { describe, expect, test } from "vitest";
import { bundled, fullContext, memvouch, noMemory } from "../../src/lab/index.ts";
import { scriptedLanguageModel } from "../support/models.ts";
import { type Faults, oneCase, plainSystem, resultOf, valuesOf } from "./support.ts";

const FACTS = [
  "Marisol waters the ferns only after a full moon has risen.",
  "The spare bicycle key hangs in garage locker 48.",
  "Teodor does not eat smoked fish or pickled herring.",
];
const cases = () =>
  oneCase(
    [...FACTS, "The weather has been mild."],
    [
      { text: "When does Marisol water the ferns?", needed: FACTS[0], answer: "After a full moon" },
      { text: "Where is the spare bicycle key?", needed: FACTS[1], answer: "Locker 48" },
      { text: "Would Teodor like smoked fish?", needed: FACTS[2], answer: "No" },
    ],
  );
const signature = (counts: object) => ({ passed: 0, storage: 0, summary: 0, retrieval: 0, reasoning: 0, ...counts });

describe.each([
  ["source ids", true],
  ["text alone", false],
])("with %s", (_, ids) => {
  const signatureOf = async (faults: Faults) => (await resultOf(cases(), plainSystem({ ...faults, ids }))).signature;

  test("a sound system passes", async () => {
    expect(await signatureOf({})).toEqual(signature({ passed: 3 }));
  });

  test("a faithful paraphrase passes", async () => {
    const write = (text: string) => [
      `User says: ${text.replace("hangs in", "is hanging in the").replace("does not eat", "never eats")}`,
    ];
    expect(await signatureOf({ write })).toEqual(signature({ passed: 3 }));
  });

  test("a dropped message is a storage fault", async () => {
    const write = (text: string) => (text.includes("key") ? [] : [text]);
    expect(await signatureOf({ write })).toEqual(signature({ passed: 2, storage: 1 }));
  });

  test.each([
    ["a lost condition", " only after a full moon has risen", ""],
    ["a changed number", "48", "84"],
    ["a lost negation", "does not eat", "eats"],
  ])("%s is a summary fault", async (_name, before, after) => {
    const write = (text: string) => [text.replace(before, after)];
    expect(await signatureOf({ write })).toEqual(signature({ passed: 2, summary: 1 }));
  });

  test("a stored fact that is not returned is a retrieval fault", async () => {
    expect(await signatureOf({ retrieve: (all) => all.slice(1) })).toEqual(signature({ passed: 2, retrieval: 1 }));
  });

  test("the earliest fault names the miss", async () => {
    const faults = { write: (text: string) => [text.replace("48", "84")], retrieve: () => [] };
    expect(await signatureOf(faults)).toEqual(signature({ summary: 1, retrieval: 2 }));
  });

  test("small talk around the fact may be dropped", async () => {
    const message = `Hello there, lovely morning! ${FACTS[1]} Speak soon, and give everyone my regards.`;
    const dataset = oneCase([message], [{ text: "Where is the bicycle key?", needed: message }]);
    expect((await resultOf(dataset, plainSystem({ ids, write: () => [FACTS[1]] }))).signature.passed).toBe(1);
  });

  test("a greeting is not taken for the fact because it names who is asked about", async () => {
    const message = `Thanks, Bruna! ${FACTS[2]}`;
    const dataset = oneCase([message], [{ text: "What should Bruna not cook?", needed: message }]);
    expect((await resultOf(dataset, plainSystem({ ids, write: () => [FACTS[2]] }))).signature.passed).toBe(1);
  });

  test("a long text with the same words scattered through it is not the fact", async () => {
    const scattered =
      "My spare room is cold. It rains. The bicycle is red. Time flies. A key broke. So it goes. The garage locker is full.";
    const dataset = oneCase([FACTS[1], scattered], [{ text: "Where is the key?", needed: FACTS[1] }]);
    const system = plainSystem({ ids, retrieve: (all) => all.slice(1) });
    expect((await resultOf(dataset, system)).signature).toEqual(signature({ retrieval: 1 }));
  });

  test("another part of the same message is not the fact", async () => {
    const dataset = oneCase([`${FACTS[0]} ${FACTS[1]}`], [{ text: "Where is the key?", needed: FACTS[1] }]);
    const system = plainSystem({ ids, write: (text) => text.split(/(?<=\.) /), retrieve: (all) => all.slice(0, 1) });
    expect((await resultOf(dataset, system)).signature).toEqual(signature({ retrieval: 1 }));
  });
});

describe("with a language model", () => {
  const judge = () =>
    scriptedLanguageModel(({ user }) =>
      JSON.parse(user).reply === JSON.parse(user).reference ? "CORRECT" : "Incorrect.",
    );

  test("a wrong answer from sound evidence is a reasoning fault, and the answerer never sees gold", async () => {
    const answerer = scriptedLanguageModel("After a full moon", "Under the mat", "No");
    const result = await resultOf(cases(), plainSystem(), { examiners: { answerer, judge: judge() } });
    expect(result.signature).toEqual(signature({ passed: 2, reasoning: 1 }));
    expect(valuesOf(result).answered).toBe(0.6667);
    expect(result.misses).toMatchObject([{ stage: "reasoning", reply: "Under the mat", answer: "Locker 48" }]);
    expect(Object.keys(JSON.parse(answerer.prompts[1].user))).toEqual(["now", "memories", "question"]);
  });

  test("a lucky answer does not excuse lost evidence", async () => {
    const result = await resultOf(cases(), noMemory(), {
      examiners: { answerer: scriptedLanguageModel("No"), judge: judge() },
    });
    expect(result.signature).toEqual(signature({ storage: 3 }));
    expect(valuesOf(result).answered).toBe(0.3333);
  });

  test.each(["INCORRECT. The correct answer is Porto.", "That isn't correct."])(
    "%s is no approval",
    async (verdict) => {
      const examiners = { answerer: scriptedLanguageModel("Perhaps"), judge: scriptedLanguageModel(verdict) };
      expect(valuesOf(await resultOf(cases(), plainSystem(), { examiners })).answered).toBe(0);
    },
  );

  test("a judge that gives no verdict counts neither way", async () => {
    const examiners = {
      answerer: scriptedLanguageModel("Perhaps"),
      judge: scriptedLanguageModel("Hard to say.", "It looks correct at first, but is not correct", "correct"),
    };
    const result = await resultOf(cases(), plainSystem(), { examiners });
    expect(result).toMatchObject({ unjudged: 1, signature: { reasoning: 1 } });
    expect(result.figures.find(({ name }) => name === "answered")).toMatchObject({ value: 0.5, questions: 2 });
  });
});

test.each(["sample", "influence"] as const)(
  "no fact of the %s set is lost by a system that keeps everything",
  async (name) => {
    const result = await resultOf(bundled(name), fullContext());
    expect(result.signature).toEqual(signature({ passed: expect.any(Number) }));
    expect(result.signature.passed).toBeGreaterThan(20);
  },
);

test("memvouch stores the sample's facts whole", async () => {
  const result = await resultOf(bundled("sample"), await memvouch({ embedder: false }));
  expect(result.signature).toMatchObject({ storage: 0, summary: 0 });
  expect(valuesOf(result)["recall@10"]).toBeGreaterThan(0.25);
});
