import { describe, expect, it } from "vitest";
import { openScope, said, texts } from "../support/memory.ts";
import { embedder, lacksEmbedder, lacksReranker, reranker } from "../support/models.ts";

const FACTS = [
  "My spaniel is called Biscuit.",
  "I teach chemistry at a secondary school.",
  "Shellfish gives me hives.",
  "Our flat is on the fourth floor.",
  "I take the tram to work.",
  "My sister lives in Tromsø.",
  "The car needs new brake pads.",
  "I have been learning the cello since March.",
].map((text) => said(text, "2026-04-01"));

describe.skipIf(await lacksEmbedder())("with the embedding model", () => {
  it.each([
    ["What is my dog's name?", "Biscuit"],
    ["Which musical instrument do I play?", "cello"],
    ["food allergies", "Shellfish"],
  ])("finds %s by meaning", async (query, word) => {
    const ana = await openScope({ embedder });
    await ana.remember(FACTS);
    expect(texts(await ana.search(query))[0]).toContain(word);
  });

  it.each(["zxqv blorf wug", "What is the capital of Peru?"])("gives %s little, at low scores", async (query) => {
    const ana = await openScope({ embedder });
    await ana.remember(FACTS);
    const { items } = await ana.search(query);
    expect(items.length).toBeLessThan(FACTS.length / 2);
    expect(items.filter(({ score }) => score > 0.25)).toEqual([]);
    expect((await ana.search("What is my dog's name?")).items[0].score).toBeGreaterThan(0.5);
  });
});

describe.skipIf(await lacksReranker())("with the reranking model", () => {
  it("puts the answer before a message that only shares its words", async () => {
    const ana = await openScope({ reranker });
    await ana.remember(
      ["The bakery sign is open to debate.", "The bakery opens at 7 am."]
        .toReversed()
        .map((text) => said(text, "2026-04-01")),
    );
    const query = "At what hour does the bakery open?";
    const margin = async (effort: "fast" | "thorough") => {
      const { items } = await ana.search(query, { effort });
      return items.reduce((sum, { text, score }) => sum + (text.includes("7 am") ? score : -score), 0);
    };
    expect(await margin("thorough")).toBeGreaterThan(Math.max(0, await margin("fast")));
  });
});
