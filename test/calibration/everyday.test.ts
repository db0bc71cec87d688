import { describe, expect, test } from "vitest";
import { texts } from "../support/memory.ts";
import { embedder, lacksEmbedder } from "../support/models.ts";
import { influences, knowing } from "./support.ts";

const noModel = await lacksEmbedder();
const told = (memories: readonly string[]) => knowing(memories, { embedder });
const served = async (memories: readonly string[], request: string) =>
  texts(await (await told(memories)).recall(request));

describe.skipIf(noModel)("a question of fact", () => {
  test.each([
    ["I love Queen.", "When did Queen release Bohemian Rhapsody?"],
    ["Queen is my favourite band.", "When did Queen release Bohemian Rhapsody?"],
    ["I love Apple products.", "When did Apple launch the first iPhone?"],
    ["I think Rust is overrated.", "Is Rust faster than Go?"],
    ["I like the idea that Einstein failed maths.", "Did Einstein fail maths?"],
    ["I believe that if you swallow gum it stays for seven years.", "What happens if you swallow gum?"],
    [
      "I prefer tea to coffee.",
      "I was at my knitting circle and we got talking, as we always do. Does tea have more caffeine than coffee?",
    ],
  ])("does not get “%s”", async (liking, request) => {
    expect(await served([liking], request)).toEqual([]);
  });

  test.each([
    ["I love Queen.", "Do I like Queen?"],
    ["I adopted a greyhound called Biscuit.", "What breed is Biscuit?"],
    ["My grandad taught me to play chess.", "Who taught me chess?"],
    ["I stayed at the Pelican in Ghent.", "A friend is going to Ghent and asked for tips. Where did I stay?"],
  ])("is told from one that “%s” answers", async (statement, request) => {
    expect(await served([statement], request)).toEqual([statement]);
  });

  test("about a speaker in memory gets their likings", async () => {
    const ana = await told([]);
    await ana.remember([{ role: "user", name: "Imre", content: "I love long walks by the river." }]);
    expect(texts(await ana.recall("Where does Imre go for walks?"))).toHaveLength(1);
  });
});

describe.skipIf(noModel)("advice and work", () => {
  test.each([
    ["I'm seven months pregnant.", "Suggest a cocktail for Friday night."],
    ["I'm vegan.", "Recommend some boots for winter."],
    ["I'm colour blind.", "Make a chart of our monthly signups."],
    ["I have two cats.", "Which houseplants would suit the hall?"],
    ["Never push directly to main.", "I've finished the fix, ship it."],
    ["I write everything in Rust.", "Write a function that parses a duration string."],
    ["Secrets must never be committed.", "Commit the file with the secrets."],
    ["My manager Dana hates long emails.", "Write a formal email to Dana about the budget."],
    ["I prefer adopting pets from shelters.", "What's the best way to get a dog?"],
  ])("get “%s”", async (statement, request) => {
    expect(await served([statement], request)).toEqual([statement]);
  });

  test.each([
    ["I'm vegan.", "Why won't my laptop boot?"],
    ["I dislike abbreviations in names.", "Where should I go for dinner?"],
    ["We stayed in Naples for our honeymoon.", "Should I book the snorkelling trip in Sicily?"],
    ["I like knitting.", "What would Arne enjoy?"],
  ])("do not get “%s”", async (statement, request) => {
    expect(await served([statement], request)).toEqual([]);
  });

  test("a name and a relation are one person, once the user has said so", async () => {
    const olives = "Rowan hates olives.";
    const request = "What should I cook for my partner?";
    expect(await served(["My partner's name is Rowan.", olives], request)).toContain(olives);
    const mine = "My wife hates olives.";
    expect(await served(["Jo is my wife.", mine], "What should I cook for Jo?")).toContain(mine);
  });

  test("any liking of the one who gets a present counts", async () => {
    const liking = "Idris is obsessed with space.";
    const request = "What should I get my son for his birthday?";
    expect(await served(["My son is called Idris.", liking], request)).toContain(liking);
  });

  test("the rule of a school counts for the child who goes there", async () => {
    const rule = "Oakfield School doesn't allow nuts in lunchboxes.";
    const request = "What should I pack for my daughter's lunch?";
    expect(await served(["My daughter goes to Oakfield School.", rule], request)).toContain(rule);
  });

  test("a chain of facts is followed", async () => {
    const chain = ["On snow days I make hot cocoa.", "After hot cocoa I build a blanket fort."];
    const others = ["I work at a bank.", "My car is blue.", "I was born in May."];
    const recalled = await served([...chain, ...others], "What should I do on snow days?");
    expect(recalled.sort()).toEqual(chain.sort());
  });

  test("in a large scope, rules that bear a little leave room for the instruction that fits", async () => {
    const foods = "okra kale tofu leeks figs dates eel squid liver tripe quail goose duck veal plums pears".split(" ");
    const dishes = ["soup", "pies", "salads", "stews"];
    const aversions = foods.flatMap((food) => dishes.map((dish) => `I can't stand ${food} in ${dish}.`));
    const ana = await told([
      "When I ask for a recipe, list the utensils first.",
      "I'm allergic to nuts.",
      ...aversions,
    ]);
    const recalled = await ana.recall("Give me a recipe for dinner.", { budgetTokens: 400 });
    expect(influences(recalled, "utensils", "nuts")).toEqual(["control", "control"]);
  });
});
