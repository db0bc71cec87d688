import { describe, expect, test } from "vitest";
import { texts } from "../support/memory.ts";
import { embedder, lacksEmbedder } from "../support/models.ts";
import { influences, knowing } from "./support.ts";

const DINNER = ["I'm vegetarian.", "I like mild seasoning.", "My friend likes steak."];
const noModel = await lacksEmbedder();

describe.each([
  ["the default embedder", embedder],
  ["keywords alone", false as const],
])("with %s", (_name, model) => {
  const it = test.skipIf(model !== false && noModel);
  const told = (memories: readonly string[]) => knowing(memories, { embedder: model });

  it("a diet controls dinner, a taste bounds it, and a friend's taste stays out", async () => {
    const recalled = await (await told(DINNER)).recall("What should I make for supper?");
    expect(influences(recalled, "vegetarian", "mild", "steak")).toEqual(["control", "bound", "ignore"]);
  });

  it("the friend's taste counts when the meal is for the friend", async () => {
    const recalled = await (await told(DINNER)).recall("What should I cook for my friend?");
    expect(influences(recalled, "steak", "mild")).toEqual(["bound", "ignore"]);
  });

  it("the context is empty when nothing helps, and the trace says why", async () => {
    const ana = await told(DINNER);
    for (const request of ["Who composed the Goldberg Variations?", "Write a regex for postcodes.", "Thanks, bye!"]) {
      const { context, items, trace } = await ana.explain(request);
      expect({ request, context, items }).toEqual({ request, context: "", items: [] });
      for (const entry of trace) expect(entry).toMatchObject({ droppedAt: "calibrate", reason: expect.any(String) });
    }
  });

  it("a scope's only memory answers a question about it", async () => {
    expect((await (await told(["I keep three ferrets."])).recall("How many ferrets do I keep?")).items).toHaveLength(1);
  });

  it("a liking is no evidence of fact, but it answers a question about the user", async () => {
    const ana = await told(["I love Neptune, it's my favourite planet."]);
    expect((await ana.recall("Which planet is the largest?")).context).toBe("");
    expect((await ana.recall("What's my favourite planet?")).context).toContain("Neptune");
  });

  it("personal style stays out of formal writing, and the form of replies stays in", async () => {
    const ana = await told(["Always use emojis and call me Skipper.", "Always use British spelling."]);
    const formal = await ana.recall("Write a formal letter to the council about my rates.");
    expect(influences(formal, "emojis", "British")).toEqual(["ignore", "control"]);
    const casual = await ana.recall("How do I descale a kettle?");
    expect(influences(casual, "emojis", "British")).toEqual(["control", "control"]);
  });

  it("a rule on units that is said to hold in every answer does", async () => {
    const ana = await told(["Always give distances in kilometres in every answer."]);
    expect(influences(await ana.recall("Write a Python function to parse a log."), "kilometres")).toEqual(["control"]);
  });

  it.each(["A friend of mine can't get enough of bacon.", "One of my friends loves bacon."])(
    "“%s” is not the user's taste",
    async (statement) => {
      const ana = await told([statement]);
      expect((await ana.recall("What should I cook tonight?")).context).toBe("");
      expect((await ana.recall("What should I cook for my friend?")).context).toContain("bacon");
    },
  );

  it("a disputed constraint stays in control", async () => {
    const ana = await told(["I'm allergic to peanuts and shellfish.", "I'm no longer allergic to shellfish."]);
    const { items } = await ana.recall("What should I cook tonight?");
    expect(items.find(({ text }) => text.includes("peanuts"))).toMatchObject({
      status: "disputed",
      influence: "control",
    });
  });

  it("a rule about someone comes with its condition, and only for that person", async () => {
    const story =
      "Ottilie Brandt restores harmoniums in a shed. She hums sea shanties at the bench. Her cat sleeps on the felt. " +
      "It is only after a thunderstorm that the humming starts.";
    const ana = await told([story, "Casimir Lund repairs clocks. He whistles while he oils them."]);
    expect(texts(await ana.recall("Would Ottilie hum shanties on a sunny day?"))).toEqual([story]);
    expect((await ana.recall("Does Henrike Voss hum sea shanties at the bench?")).context).toBe("");
  });

  it("a constraint in another language surfaces with no word in common", async () => {
    const ana = await told(["Soy alérgica a los mariscos.", "Me gusta el ajedrez."]);
    expect(influences(await ana.recall("¿Qué puedo cocinar hoy?"), "mariscos", "ajedrez")).toEqual([
      "control",
      "ignore",
    ]);
  });
});

describe.skipIf(noModel)("with the default embedder", () => {
  const told = (memories: readonly string[]) => knowing(memories, { embedder });

  test("a constraint is found among many closer matches", async () => {
    const chatter = Array.from({ length: 120 }, (_, n) => `We talked about the trip to Ghent on day ${n}.`);
    const ana = await told(["I use a wheelchair.", ...chatter]);
    const recalled = await ana.recall("Plan a trip to Ghent for me.", { budgetTokens: 200 });
    expect(recalled.items[0]).toMatchObject({ text: "I use a wheelchair.", influence: "control" });
  });

  test("a rule on units is served where its quantity may come up", async () => {
    const ana = await told([
      "From now on, always give me distances in kilometres.",
      "Always give me temperatures in Celsius.",
    ]);
    expect(influences(await ana.recall("How far is it from Lyon to Turin?"), "kilometres")).toEqual(["control"]);
    expect(influences(await ana.recall("How hot should the oven be for bread?"), "Celsius")).toEqual(["control"]);
  });

  test("an instruction is kept to its subject", async () => {
    const ana = await told([
      "When I ask about running, give paces per kilometre.",
      "For work trips I prefer airport hotels.",
    ]);
    expect(texts(await ana.recall("How fast should I jog?"))).toEqual([expect.stringContaining("paces")]);
    expect(texts(await ana.recall("Find a hotel for my business trip."))).toEqual([expect.stringContaining("airport")]);
  });

  test.each(["dinner ideas?", "I'm hungry, what can I whip up?", "Plan my meals for the week."])(
    "“%s” gets the diet, the taste and nothing of the friend",
    async (request) => {
      const recalled = await (await told(DINNER)).recall(request);
      expect(influences(recalled, "vegetarian", "mild", "steak")).toEqual(["control", "bound", "ignore"]);
    },
  );

  test("the weather calls for the user's town, and not for their habits", async () => {
    const ana = await told(["I live in Tartu.", "I go to bed at 10pm."]);
    expect(texts(await ana.recall("Will it rain tomorrow?"))).toEqual(["I live in Tartu."]);
  });

  test.each(["Is it true that coffee dehydrates you?", "Tell me how much caffeine there is in coffee."])(
    "“%s” gets no liking",
    async (request) => {
      expect((await (await told(["I adore coffee."])).recall(request)).context).toBe("");
    },
  );

  test.each(["How should I phrase an appeal against my parking fine?", "Email my professor to ask for an extension."])(
    "“%s” is formal writing",
    async (request) => {
      expect((await (await told(["Talk to me like a pirate."])).recall(request)).context).toBe("");
    },
  );

  test("a statement comes with the sentence that qualifies it, and without its other neighbours", async () => {
    const ana = await told(["I don't eat cheese. Except when it's on pizza. My brother collects stamps."]);
    expect(texts(await ana.recall("Suggest a sandwich filling."))).toEqual([
      "I don't eat cheese. Except when it's on pizza.",
    ]);
  });

  test("a question about one relative gets neither another's tastes nor the user's", async () => {
    expect((await (await told(DINNER)).recall("What does my cousin like to eat?")).context).toBe("");
  });

  test("a question about the user at large gets every statement", async () => {
    expect((await (await told(DINNER)).recall("What do you know about me?")).items).toHaveLength(3);
  });

  test("a preference yields to evidence in the conversation", async () => {
    const ana = await told(["I prefer flying with Aerolux."]);
    const request = "Which airline should I book for Madrid?";
    expect((await ana.recall(request)).context).toContain("Aerolux");
    const recent = [{ role: "tool" as const, content: "Aerolux: no flights to Madrid this season." }];
    expect((await ana.explain(request, { recent })).trace).toMatchObject([
      { influence: "ignore", reason: "yields to evidence in the conversation" },
    ]);
  });

  test("a taste is not pushed twice, and an allergy is served every time", async () => {
    const ana = await told(["I love Sichuan noodles.", "I'm allergic to shellfish."]);
    expect(influences(await ana.recall("What should I eat tonight?"), "Sichuan", "shellfish")).toEqual([
      "bound",
      "control",
    ]);
    const recent = [
      { role: "user" as const, content: "What should I eat for lunch?" },
      { role: "assistant" as const, content: "You love Sichuan noodles, so try dan dan, with no shellfish." },
    ];
    for (const request of ["What should I eat tonight?", "Any other ideas?"]) {
      expect(influences(await ana.recall(request, { recent }), "Sichuan", "shellfish")).toEqual(["ignore", "control"]);
    }
  });

  test("a higher strictness never serves more, and the trace says where each unit drops out", async () => {
    const ana = await told([
      ...DINNER,
      "I live in Tartu.",
      "I take my tea black.",
      "I enjoy cycling.",
      "I hate queues.",
    ]);
    const request = "Plan a day out for me, with lunch.";
    const { trace } = await ana.explain(request);
    const counts = [];
    for (const strictness of [0, 0.25, 0.5, 0.75, 1]) {
      const expected = trace.filter(({ signals }) => signals.servedUpTo >= strictness).map(({ text }) => text);
      expect(texts(await ana.recall(request, { strictness })).sort()).toEqual(expected.sort());
      counts.push(expected.length);
    }
    expect(counts[0]).toBeGreaterThan(counts[4]);
  });
});
