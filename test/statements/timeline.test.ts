import { describe, expect, it } from "vitest";
import type { Memory } from "../../src/domain/memory.ts";
import { embedder, lacksEmbedder } from "../support/models.ts";
import { Notebook, outcomeOf, vectorsFor } from "./support.ts";

const [JAN, MAR, MAY] = ["2024-01-10", "2024-03-10", "2024-05-10"];

function setUp() {
  const notebook = new Notebook();
  return {
    notebook,
    say: (content: string, at: string, more = {}) => notebook.say(content, at, more)[0] as Memory,
    statuses: (memories: Memory[], asOf?: string) => memories.map((memory) => notebook.standing(memory, asOf).status),
  };
}

it.each(["012", "021", "102", "120", "201", "210"])("A, B, A is right at each point when it arrives as %s", (order) => {
  const { notebook, say, statuses } = setUp();
  const story = [
    ["I live in Lisbon.", JAN],
    ["I live in Porto.", MAR],
    ["I live in Lisbon.", MAY],
  ] as const;
  const said: Memory[] = [];
  for (const i of [...order].map(Number)) said[i] = say(...(story[i] as [string, string]));

  expect(statuses(said)).toEqual(["superseded", "superseded", "current"]);
  expect(statuses(said.slice(0, 2), "2024-04-01")).toEqual(["superseded", "current"]);
  expect(statuses(said.slice(0, 1), "2024-02-01")).toEqual(["current"]);
  expect(said.map((memory) => notebook.standing(memory).validTo)).toEqual([
    Date.parse(MAR),
    Date.parse(MAY),
    undefined,
  ]);
  expect(said.map((memory) => notebook.standing(memory).occurrences.length)).toEqual([1, 1, 1]);
});

describe("time", () => {
  it("a change holds from the date that it gives", () => {
    const { say, statuses } = setUp();
    const lisbon = say("I live in Lisbon.", JAN);
    say("I moved to Porto in March.", MAY);
    expect([statuses([lisbon], "2024-02-15"), statuses([lisbon], "2024-04-15")]).toEqual([["current"], ["superseded"]]);
  });

  it("a change that has yet to begin retires nothing until it does", () => {
    const { say, statuses } = setUp();
    const norvik = say("I work at Norvik.", JAN);
    say("Starting 1 July I work at Quillon.", MAY);
    expect([statuses([norvik]), statuses([norvik], "2024-07-02")]).toEqual([["current"], ["superseded"]]);
  });

  it("the same words about different days are not merged", () => {
    const { notebook, say } = setUp();
    const events = ["I went swimming today.", "I went swimming."].flatMap((content) => [
      say(content, JAN),
      say(content, MAR),
    ]);
    expect(events.map((memory) => notebook.standing(memory).occurrences.length)).toEqual([1, 1, 1, 1]);
  });

  it("a meeting that has passed is not the one that is coming", () => {
    const { say, statuses } = setUp();
    expect(statuses([say("The meeting is on Friday.", JAN), say("The meeting is on Monday.", MAR)])).toEqual([
      "current",
      "current",
    ]);
  });

  it("a dispute ends when one side is replaced", () => {
    const { say, statuses } = setUp();
    const sides = [say("I love coffee.", JAN), say("I don't drink coffee.", MAR)];
    expect(statuses(sides)).toEqual(["disputed", "disputed"]);
    say("I drink coffee again.", MAY);
    expect(statuses(sides)).toEqual(["current", "superseded"]);
  });
});

describe("who says it", () => {
  it("one speaker retires nothing of another's", () => {
    const { say, statuses } = setUp();
    const homes = [say("I live in Lisbon.", JAN, { name: "Ana" }), say("I moved to Porto.", MAR, { name: "Bram" })];
    expect(statuses(homes)).toEqual(["current", "current"]);
  });

  it.each([
    ["agent", "The user now works at Quillon."],
    ["assistant", "I see that you work at Quillon."],
  ])("the %s neither retires nor disputes the user", (channel, content) => {
    const { say, statuses } = setUp();
    expect(statuses([say("I work at Norvik.", JAN), say(content, MAR, { channel })])).toEqual(["current", "disputed"]);
  });

  it("the user retires what an agent noted", () => {
    const { say, statuses } = setUp();
    expect(statuses([say("User works at Norvik.", JAN, { channel: "agent" }), say("I work at Quillon.", MAR)])).toEqual(
      ["superseded", "current"],
    );
  });

  it("a correction retires the memory that it names, whatever it says", () => {
    const { say, statuses } = setUp();
    const wrong = say("I keep bees.", MAR);
    say("They are wasps.", JAN, { replaces: [wrong.id] });
    expect(statuses([wrong])).toEqual(["superseded"]);
  });
});

describe.each(["before", "after"])("what rests on a statement that is replaced %s it arrives", (when) => {
  function story(build: (notebook: Notebook) => Memory[]) {
    const { notebook, say, statuses } = setUp();
    if (when === "before") say("I now work at Quillon.", MAY);
    const memories = build(notebook);
    if (when === "after") say("I now work at Quillon.", MAY);
    expect(new Set(statuses(memories, "2024-04-01"))).toEqual(new Set(["current"]));
    return statuses(memories);
  }

  it("falls with it in the same message, where the rest stands", () => {
    const content = "I work at Norvik. I love it there. I keep bees. I met my wife at Norvik.";
    expect(story((notebook) => notebook.say(content, JAN))).toEqual(["superseded", "superseded", "current", "current"]);
  });

  it("falls with it in the assistant's words", () => {
    const assistant = { channel: "assistant" as const };
    const statuses = story((notebook) => [
      ...notebook.say("I work at Norvik.", JAN),
      ...notebook.say("Norvik it is, I have made a note.", JAN, assistant),
      ...notebook.say("Since you work at Norvik, take the number 4 tram.", MAR, assistant),
      ...notebook.say("Norvik was founded in 1950.", MAR, assistant),
    ]);
    expect(statuses).toEqual(["superseded", "superseded", "superseded", "current"]);
  });

  it("is in doubt in another message", () => {
    const statuses = story((notebook) => [
      ...notebook.say("I work at Norvik.", JAN),
      ...notebook.say("My commute to Norvik takes an hour.", MAR),
    ]);
    expect(statuses).toEqual(["superseded", "disputed"]);
  });

  it("falls, or is in doubt, in a written memory that cites it", () => {
    const statuses = story((notebook) => {
      const sources = notebook.say("I work at Norvik. I keep bees.", JAN);
      const write = (content: string, cited: Memory[]) => {
        const cites = cited.map(({ evidence, span }) => ({ evidence: evidence.id, span }));
        return notebook.say(content, MAR, { channel: "agent", authored: { proposer: "model@1", cites } });
      };
      return [
        ...write("On the Norvik payroll.", sources.slice(0, 1)),
        ...write("A Norvik employee with bees.", sources),
      ];
    });
    expect(statuses).toEqual(["superseded", "disputed"]);
  });
});

it("finds an old statement behind many that share its words, with a bounded number of links", () => {
  const { notebook, say, statuses } = setUp();
  const old = [say("I drink coffee.", JAN), say("I live in Lisbon.", JAN)];
  for (let i = 0; i < 300; i++) notebook.say(`We had coffee at stall ${i} and watched live music.`, MAR);
  const links = [say("I gave up coffee.", MAY), say("I moved to Porto.", MAY)].flatMap((memory) => memory.links);
  expect(statuses(old)).toEqual(["superseded", "superseded"]);
  expect(links).toHaveLength(2);
});

describe.skipIf(await lacksEmbedder())("with the local embedder", () => {
  it.each([
    ["I'm prescribed Adderall.", "My psychiatrist switched me to Vyvanse.", "disputed"],
    ["I take two tablets a day.", "It's three tablets a day now.", "superseded"],
    ["My desk is on the second floor.", "I sit on the fifth floor now.", "superseded"],
    ["I play tennis on Saturdays.", "I play golf on Sundays now.", "current"],
    ["My dog weighs 20 kg.", "My dog is 5 now.", "current"],
    ["I use Spotify.", "I use Gmail now.", "current"],
    ["I like figs.", "I like plums now.", "current"],
  ])("%j and then %j leaves it %s", async (earlier, later, outcome) => {
    expect(outcomeOf(earlier, later, "in order", await vectorsFor([earlier, later], embedder))).toBe(outcome);
  });
});
