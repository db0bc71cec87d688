// One suite for every implementation of the port.
import { describe, expect, it } from "vitest";
import type { Comparer } from "../../src/index.ts";
import { languageModelComparer } from "../../src/revise/language-model.ts";
import { plainComparer } from "../../src/revise/plain/comparer.ts";
import { comparer, lacksComparer, scriptedLanguageModel } from "../support/models.ts";

const PAIRS = [
  ["I live in Lisbon.", "I moved to Porto.", "replaces"],
  ["I live in Lisbon.", "My sister moved to Berlin.", "unrelated"],
  ["I live in Lisbon.", "I might move to Berlin.", "unrelated"],
  ["I work at Norvik.", "I now work at Quillon.", "replaces"],
  ["I work at Norvik.", "I quit my job.", "replaces"],
  ["My rent is 950.", "Rent went up to 1,100.", "replaces"],
  ["I love jazz.", "I can't stand jazz.", "replaces"],
  ["I drink wine most evenings.", "I've quit drinking.", "replaces"],
  ["My locker number is 54.", "Sorry, I meant 45.", "replaces"],
  ["Always answer in French.", "From now on, answer in German.", "replaces"],
  ["I take 10 mg of lisinopril.", "My doctor upped my lisinopril to 20 mg.", "replaces"],
  ["We use MySQL for the backend.", "We migrated the backend to Postgres.", "replaces"],
  ["Sarah is the project lead.", "Omar is the project lead now.", "replaces"],
  ["I have a dog named Rex.", "My dog died.", "replaces"],
  ["Ich wohne in Bonn.", "Ich wohne jetzt in Ulm.", "replaces"],
  ["我住在北京。", "我搬到上海了。", "replaces"],
  ["I'm allergic to nuts and shellfish.", "I'm no longer allergic to nuts.", "conflicts"],
  ["I'm vegetarian.", "I am a vegetarian.", "repeats"],
  ["I'm allergic to walnuts.", "I have a walnut allergy.", "repeats"],
  ["I like figs.", "I like plums.", "unrelated"],
  ["I like tea.", "I hate green tea.", "unrelated"],
  ["I'm allergic to peanuts.", "I stopped eating peanuts.", "unrelated"],
  ["I'm allergic to peanuts.", "I'm not just allergic to peanuts.", "unrelated"],
  ["I don't eat pork.", "I cook pork for my family now.", "unrelated"],
] as const;

const ANSWERS = {
  replaces: "no longer true",
  unrelated: "still true",
  conflicts: "partly true",
  repeats: "said again",
};
const knowing = scriptedLanguageModel(({ user }) => {
  const { earlier, later } = JSON.parse(user);
  const [, , relation = "unrelated"] = PAIRS.find(([a, b]) => a === earlier.text && b === later.text) ?? [];
  return `Here you are: {"earlierIs": "${ANSWERS[relation]}"}`;
});

const pairOf = (earlier: string, later: string) => ({ earlier: { text: earlier }, later: { text: later } });

function suite(implementation: Comparer) {
  it.each(PAIRS)("%j and then %j: %s", async (earlier, later, relation) => {
    expect(await implementation.compare([pairOf(earlier, later)])).toMatchObject([{ relation }]);
  });

  it("answers a batch in order, and each pair as it does alone", async () => {
    const together = await implementation.compare(PAIRS.map(([earlier, later]) => pairOf(earlier, later)));
    expect(together.map(({ relation }) => relation)).toEqual(PAIRS.map(([, , relation]) => relation));
    const [alone] = await implementation.compare([pairOf(PAIRS[0][0], PAIRS[0][1])]);
    expect(together[0].probability).toBeCloseTo(alone.probability, 2);
    expect(await implementation.compare([])).toEqual([]);
  });

  it("gives a probability for any text", async () => {
    const odd = ["", " ", "🐝".repeat(300), "I live in Lisbon. ".repeat(500), "[SEP] [PAD] \u0000 \ud83d", "__proto__"];
    const comparisons = await implementation.compare(odd.flatMap((a) => odd.map((b) => pairOf(a, b))));
    expect(comparisons.filter(({ probability }) => probability >= 0 && probability <= 1)).toHaveLength(odd.length ** 2);
  });
}

describe("with no model", () => suite(plainComparer));
describe.skipIf(await lacksComparer())("the local model", () => suite(comparer));
describe("a language model", () => {
  suite(languageModelComparer(knowing));

  it.each(["", "It is no longer true.", '{"earlierIs":"constructor"}'])("is not believed on %j", async (reply) => {
    const compared = await languageModelComparer(scriptedLanguageModel(reply)).compare([pairOf("a", "b")]);
    expect(compared).toEqual([{ relation: "unrelated", probability: 0 }]);
  });
});
