import { describe, expect, it } from "vitest";
import { openScope, said, texts } from "../support/memory.ts";

const by = (name: string, content: string, at = "2026-02-01T10:00:00Z") => said(content, at, { name });

describe("dialogue", () => {
  const exchange = [
    by("Tamsin", "The hives wintered well.", "2026-02-01T10:00:00Z"),
    by("Joram", "Which instrument are you learning?", "2026-02-01T10:01:00Z"),
    by("Tamsin", "The oboe, since autumn.", "2026-02-01T10:02:00Z"),
    by("Joram", "Good luck with the reeds.", "2026-02-01T10:03:00Z"),
  ];

  it.each([
    ["in a session", exchange, { session: "s" }],
    ["imported backwards", exchange.toReversed(), { session: "s" }],
    ["with no session", exchange, {}],
  ])("finds an answer by the question before it, %s", async (_, messages, labels) => {
    const ana = await openScope();
    await ana.remember(messages, labels);
    expect(texts(await ana.search("What instrument is Tamsin learning?"))[0]).toBe("The oboe, since autumn.");
  });

  it("prefers the speaker who is asked about", async () => {
    const ana = await openScope();
    await ana.remember([
      by("Odile Marsh", "I grow leeks."),
      by("Odile Vance", "I grow figs."),
      by("Bram", "I grow kale."),
    ]);
    expect(texts(await ana.search("What does Bram grow?"))[0]).toBe("I grow kale.");
    expect(texts(await ana.search("What does Odile Marsh grow?"))[0]).toBe("I grow leeks.");
    expect(texts(await ana.search("bram"))[0]).toBe("I grow kale.");
  });

  it("tells what the user said from what the assistant said", async () => {
    const ana = await openScope();
    await ana.remember({ role: "user", content: "I planted tomatoes on the balcony." }, { session: "a" });
    await ana.remember({ role: "assistant", content: "Basil can be planted on a balcony." }, { session: "b" });
    expect(texts(await ana.search("What did I plant on the balcony?"))[0]).toContain("tomatoes");
    expect(texts(await ana.search("What did you say to plant on the balcony?"))[0]).toContain("Basil");
  });
});

describe("time", () => {
  const runs = [
    said("I ran the Lund race.", "2024-05-04"),
    said("I ran the Malmö race.", "2024-09-14"),
    said("We repainted the shed yesterday.", "2025-03-11"),
    said("I ran the Visby race on 2 June 2023.", "2025-06-20"),
  ];

  it.each([
    ["Which race did I run in May 2024?", "Lund"],
    ["Which race did I run in June 2023?", "Visby"],
    ["What happened last week?", "shed"],
  ])("answers %s", async (query, word) => {
    const ana = await openScope();
    await ana.remember(runs);
    expect(texts(await ana.search(query, { now: "2025-03-19" }))[0]).toContain(word);
  });

  it("does not let later messages crowd out what held at the time asked about", async () => {
    const ana = await openScope();
    const later = Array.from({ length: 150 }, (_, i) => said(`The kiln report says ${i} pots.`, "2026-01-01"));
    await ana.remember([said("Somebody dented the old kiln door.", "2024-01-01"), ...later]);
    expect(texts(await ana.search("kiln report", { asOf: "2025-01-01" }))).toEqual([
      "Somebody dented the old kiln door.",
    ]);
  });
});

describe("chains", () => {
  const chain = [
    "Edda's landlord is Halvard Brekke.",
    "Halvard Brekke owns a cider press.",
    "The cider press stands in Ulvik.",
  ];

  it("follows facts that share no word with the query", async () => {
    const ana = await openScope();
    await ana.remember(
      [...chain.toReversed(), "Runa repairs clocks.", "The ferry is late."].map((text) => said(text, "2026-01-01")),
    );
    expect(texts(await ana.search("Where does Edda's landlord keep his things?"))).toEqual(chain);
  });

  it("does not pass through a fact that the caller may not see", async () => {
    const ana = await openScope();
    await ana.remember(chain.map((text, i) => said(text, "2026-01-01", { metadata: { open: i !== 1 } })));
    expect(texts(await ana.search("Edda's landlord", { metadata: { open: true } }))).toEqual([chain[0]]);
  });
});

describe("passages", () => {
  it("gives one item for a message, with the words around the match", async () => {
    const ana = await openScope();
    const content = "We reached Ulvik at dusk. The ferry was late, and the ferry café was shut. Everyone slept well.";
    await ana.remember(content);
    const { items } = await ana.search("ferry");
    expect(items).toMatchObject([{ text: content, sources: [{ span: { start: 0, end: content.length } }] }]);
  });

  it("finds the end of a long message and marks what it leaves out", async () => {
    const ana = await openScope();
    const middle = Array.from({ length: 300 }, (_, i) => `Crate ${i} holds apples.`).join(" ");
    await ana.remember(`The quokka woke up. ${middle} The quokka went to sleep.`);
    const [text] = texts(await ana.search("quokka"));
    expect(text).toMatch(/^The quokka woke up\..* … .*The quokka went to sleep\.$/);
    expect(text.length).toBeLessThan(600);
  });
});
