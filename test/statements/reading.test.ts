import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { NOW, propose } from "./support.ts";

const read = (content: string) => propose(content)[0];

describe("kinds", () => {
  it.each([
    ["I'm allergic to walnuts", "constraint"],
    ["I'm vegetarian.", "constraint"],
    ["I can't spend over 60 euros on shoes.", "constraint"],
    ["I refuse to shop on Sundays.", "constraint"],
    ["I like mild seasoning", "preference"],
    ["Prefers ferries to planes.", "preference"],
    ["From now on, answer in Basque.", "instruction"],
    ["Answer this riddle for me.", "episode"],
    ["I keep bees", "fact"],
    ["Ilse's shed always smells of tar.", expect.stringMatching(/fact|episode/)],
    ["Is soy a common allergen?", "episode"],
    ["If I were vegan I'd miss cheese.", "episode"],
    ["我对花生过敏。", "constraint"],
    ["以后请用中文回答。", "instruction"],
    ["Me encanta el flamenco.", "preference"],
    ["Ich wohne in Graz.", "fact"],
    ["Réponds toujours en français.", "instruction"],
    ["Я не ем мясо.", "constraint"],
    ["วันนี้อากาศดี", "episode"],
  ])("%j is typed", (content, kind) => {
    expect(read(content)?.kind).toEqual(kind);
  });

  it("are mostly right on sentences that the classifier was not trained on", () => {
    const file = new URL("../../training/statements/kinds/held-out.tsv", import.meta.url);
    const rows = readFileSync(file, "utf8")
      .trim()
      .split("\n")
      .map((line) => line.split("\t"));
    const right = rows.filter(([kind, text = ""]) => read(text)?.kind === kind);
    expect(right.length / rows.length).toBeGreaterThan(0.87);
  });
});

it.each([
  ["I moved to Porto.", "assertion"],
  ["I'd rather walk.", "assertion"],
  ["I won't eat veal.", "assertion"],
  ["Remember that I live in Porto.", "assertion"],
  ["where do i live", "question"],
  ["I live in Porto?", "question"],
  ["Could you book the ferry?", "request"],
  ["I wish I lived in Porto.", "wish"],
  ["I'm moving to Porto.", "plan"],
  ["I start at Quillon next month.", "plan"],
  ["I might sell the van.", "hypothesis"],
  ["Suppose I lived in Porto.", "hypothesis"],
])("the mood of %j is %s", (content, mood) => {
  expect(read(content)?.mood).toBe(mood);
});

describe("whom a unit is about", () => {
  it.each([
    ["My car is blue.", ["self"]],
    ["The user prefers tabs. They also use Vim.", ["self", "self"]],
    ["Enjoys rowing.", ["self"]],
    ["Astronomy fascinates me.", ["self"]],
    ["My friend likes steak", ["my friend"]],
    ["I think my sister likes jazz.", ["my sister"]],
    ["I had lunch with my brother Teo. He hates olives.", ["self", "my brother Teo"]],
    ["Bram runs the wiki. Colleagues trust him. He likes figs.", ["Bram", undefined, "Bram"]],
    ["Life is short.", [undefined]],
    ["我妈妈喜欢喝茶。", [undefined]],
  ])("%j", (content, about) => {
    expect(propose(content).map((unit) => unit.about)).toEqual(about);
  });

  it("is the speaker when they are named in the third person", () => {
    expect(propose("Odile takes oat milk.", NOW, { name: "Odile" })).toMatchObject([{ about: "self" }]);
  });
});

it.each([
  ["Bram left Norvik for Halden Labs on Monday.", ["Bram", "Norvik", "Halden Labs"]],
  ['Send INV-2041 and "The Glass Hotel" to ines@example.org.', ["INV-2041", "The Glass Hotel", "ines@example.org"]],
  ["Yesterday I broke my iPhone.", ["iPhone"]],
])("the entities of %j are found", (content, entities) => {
  expect(read(content)?.entities).toEqual(entities);
});

describe("filler", () => {
  it.each([
    "thanks",
    "Thank you so much!",
    "Hi Ines!",
    "ok, got it",
    "heartbeat ok",
    "HEARTBEAT_OK",
    "status: ok",
    "ping",
    "👍",
    "谢谢！",
  ])("%j is filler", (content) => {
    expect(read(content)?.filler).toBe(true);
  });

  it.each([
    "Yes.",
    "No",
    "OK, Tuesday.",
    "Great, Lisbon!",
    "Thanks, I'm vegan",
    "Morning is good",
    "My heartbeat is ok",
    "42",
  ])("%j is not", (content) => {
    expect(propose(content).some(({ filler }) => !filler)).toBe(true);
  });
});
