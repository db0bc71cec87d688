import { describe, expect, it } from "vitest";
import type { Memory } from "../../src/domain/memory.ts";
import { Notebook } from "./support.ts";

const [JAN, MAR, MAY] = ["2024-01-10", "2024-03-10", "2024-05-10"];

function setUp() {
  const notebook = new Notebook();
  return {
    notebook,
    say: async (content: string, at: string, more = {}) => (await notebook.say(content, at, more))[0] as Memory,
    statuses: (memories: Memory[], asOf?: string) => memories.map((memory) => notebook.validity(memory, asOf).status),
  };
}

it.each(["012", "021", "102", "120", "201", "210"])(
  "A, B, A is right at each point when it arrives as %s",
  async (order) => {
    const { notebook, say, statuses } = setUp();
    const story = [
      ["I live in Lisbon.", JAN],
      ["I live in Porto.", MAR],
      ["I live in Lisbon.", MAY],
    ] as const;
    const said: Memory[] = [];
    for (const i of [...order].map(Number)) said[i] = await say(...(story[i] as [string, string]));

    expect(statuses(said)).toEqual(["superseded", "superseded", "current"]);
    expect(statuses(said.slice(0, 2), "2024-04-01")).toEqual(["superseded", "current"]);
    expect(statuses(said.slice(0, 1), "2024-02-01")).toEqual(["current"]);
    expect(said.map((memory) => notebook.validity(memory).validTo)).toEqual([
      Date.parse(MAR),
      Date.parse(MAY),
      undefined,
    ]);
    expect(said.map((memory) => notebook.validity(memory).occurrences.length)).toEqual([1, 1, 1]);
  },
);

describe("time", () => {
  it("a change holds from the date that it gives", async () => {
    const { say, statuses } = setUp();
    const lisbon = await say("I live in Lisbon.", JAN);
    await say("I moved to Porto in March.", MAY);
    expect([statuses([lisbon], "2024-02-15"), statuses([lisbon], "2024-04-15")]).toEqual([["current"], ["superseded"]]);
  });

  it("a change that has yet to begin retires nothing until it does", async () => {
    const { say, statuses } = setUp();
    const norvik = await say("I work at Norvik.", JAN);
    await say("Starting 1 July I work at Quillon.", MAY);
    expect([statuses([norvik]), statuses([norvik], "2024-07-02")]).toEqual([["current"], ["superseded"]]);
  });

  it("the same words about different days are not merged", async () => {
    const { notebook, say } = setUp();
    const events = [];
    for (const content of ["I went swimming today.", "I went swimming."])
      events.push(await say(content, JAN), await say(content, MAR));
    expect(events.map((memory) => notebook.validity(memory).occurrences.length)).toEqual([1, 1, 1, 1]);
  });

  it("a meeting that has passed is not the one that is coming", async () => {
    const { say, statuses } = setUp();
    expect(
      statuses([await say("The meeting is on Friday.", JAN), await say("The meeting is on Monday.", MAR)]),
    ).toEqual(["current", "current"]);
  });

  it("a dispute ends when one side is replaced", async () => {
    const { say, statuses } = setUp();
    const sides = [await say("I love coffee.", JAN), await say("I don't drink coffee.", MAR)];
    expect(statuses(sides)).toEqual(["disputed", "disputed"]);
    await say("I drink coffee again.", MAY);
    expect(statuses(sides)).toEqual(["current", "superseded"]);
  });
});

describe("who says it", () => {
  it("one speaker retires nothing of another's", async () => {
    const { say, statuses } = setUp();
    const homes = [
      await say("I live in Lisbon.", JAN, { name: "Ana" }),
      await say("I moved to Porto.", MAR, { name: "Bram" }),
    ];
    expect(statuses(homes)).toEqual(["current", "current"]);
  });

  it.each([
    ["agent", "The user now works at Quillon."],
    ["assistant", "I see that you work at Quillon."],
  ])("the %s neither retires nor disputes the user", async (channel, content) => {
    const { say, statuses } = setUp();
    expect(statuses([await say("I work at Norvik.", JAN), await say(content, MAR, { channel })])).toEqual([
      "current",
      "disputed",
    ]);
  });

  it("the user retires what an agent noted", async () => {
    const { say, statuses } = setUp();
    expect(
      statuses([await say("User works at Norvik.", JAN, { channel: "agent" }), await say("I work at Quillon.", MAR)]),
    ).toEqual(["superseded", "current"]);
  });

  it("a correction retires the memory that it names, whatever it says", async () => {
    const { say, statuses } = setUp();
    const wrong = await say("I keep bees.", MAR);
    await say("They are wasps.", JAN, { replaces: [wrong.id] });
    expect(statuses([wrong])).toEqual(["superseded"]);
  });
});

describe.each(["before", "after"])("what rests on a statement that is replaced %s it arrives", (when) => {
  async function story(build: (notebook: Notebook) => Promise<Memory[]>) {
    const { notebook, say, statuses } = setUp();
    if (when === "before") await say("I now work at Quillon.", MAY);
    const memories = await build(notebook);
    if (when === "after") await say("I now work at Quillon.", MAY);
    expect(new Set(statuses(memories, "2024-04-01"))).toEqual(new Set(["current"]));
    return statuses(memories);
  }

  it("falls with it in the same message, where the rest stands", async () => {
    const content = "I work at Norvik. I love it there. I keep bees. I met my wife at Norvik.";
    expect(await story((notebook) => notebook.say(content, JAN))).toEqual([
      "superseded",
      "superseded",
      "current",
      "current",
    ]);
  });

  it("falls with it in the assistant's words", async () => {
    const assistant = { channel: "assistant" as const };
    const statuses = await story(async (notebook) => [
      ...(await notebook.say("I work at Norvik.", JAN)),
      ...(await notebook.say("Norvik it is, I have made a note.", JAN, assistant)),
      ...(await notebook.say("Since you work at Norvik, take the number 4 tram.", MAR, assistant)),
      ...(await notebook.say("Norvik was founded in 1950.", MAR, assistant)),
    ]);
    expect(statuses).toEqual(["superseded", "superseded", "superseded", "current"]);
  });

  it("is in doubt in another message", async () => {
    const statuses = await story(async (notebook) => [
      ...(await notebook.say("I work at Norvik.", JAN)),
      ...(await notebook.say("My commute to Norvik takes an hour.", MAR)),
    ]);
    expect(statuses).toEqual(["superseded", "disputed"]);
  });

  it("falls, or is in doubt, in a written memory that cites it", async () => {
    const statuses = await story(async (notebook) => {
      const sources = await notebook.say("I work at Norvik. I keep bees.", JAN);
      const write = (content: string, cited: Memory[]) => {
        const cites = cited.map(({ evidence, span }) => ({ evidence: evidence.id, span }));
        return notebook.say(content, MAR, { channel: "agent", authored: { proposer: "model@1", cites } });
      };
      return [
        ...(await write("On the Norvik payroll.", sources.slice(0, 1))),
        ...(await write("A Norvik employee with bees.", sources)),
      ];
    });
    expect(statuses).toEqual(["superseded", "disputed"]);
  });
});

it("finds an old statement behind many that share its words, with a bounded number of links", async () => {
  const { notebook, say, statuses } = setUp();
  const old = [await say("I drink coffee.", JAN), await say("I live in Lisbon.", JAN)];
  for (let i = 0; i < 300; i++) await notebook.say(`We had coffee at stall ${i} and watched live music.`, MAR);
  const links = [await say("I gave up coffee.", MAY), await say("I moved to Porto.", MAY)].flatMap(
    (memory) => memory.links,
  );
  expect(statuses(old)).toEqual(["superseded", "superseded"]);
  expect(links).toHaveLength(2);
});
