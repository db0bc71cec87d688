import { dirname } from "node:path";
import { describe, expect, it } from "vitest";
import { DEFAULT_EMBEDDING_MODEL, localEmbedder } from "../../src/adapters/models/index.ts";
import { locate } from "../../src/adapters/models/local/locate.ts";
import { embedder, lacksEmbedder, lacksReranker, reranker } from "../support/models.ts";

const similarity = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);
const filler = "The committee met again and discussed the agenda. ".repeat(70);

describe.skipIf(await lacksEmbedder())("localEmbedder", () => {
  it("agrees with the published full-precision export", async () => {
    const texts = ["My sister gave me a blue mug.", "Où est la gare? 我的猫叫豆包", "Order #A-1042 ships on 3 May."];
    const reference = await localEmbedder({ model: "Xenova/all-MiniLM-L6-v2" }).embed(texts, "passage");
    const ours = await embedder.embed(texts, "passage");
    for (const [i, vector] of ours.entries()) expect(similarity(vector, reference[i])).toBeGreaterThan(0.99);
  });

  it("gives a text the same vector alone and in a bulk job, which a query overtakes", async () => {
    const texts = Array.from({ length: 400 }, (_, i) => `Parcel ${i} is ${"very ".repeat(i % 20)}late.`);
    const bulk = embedder.embed(texts, "passage");
    const single = embedder.embed([texts[1]], "query");
    expect(await Promise.race([bulk, single])).toHaveLength(1);
    expect(similarity((await bulk)[1], (await single)[0])).toBeGreaterThan(0.999);
  });

  it("reads past the token limit", async () => {
    const tail = "Penguins hunt krill under the Antarctic ice. ".repeat(20);
    const [query, plain, tailed] = await embedder.embed(["penguins", filler, filler + tail], "passage");
    expect(similarity(query, tailed)).toBeGreaterThan(similarity(query, plain) + 0.1);
  });

  it("loads from a folder", async () => {
    const folder = dirname(await locate(DEFAULT_EMBEDDING_MODEL).find("config.json"));
    expect(await localEmbedder({ model: folder }).embed([""], "query")).toEqual(await embedder.embed([""], "query"));
    expect(() => localEmbedder({ model: "./absent" })).toThrow("There is no model in");
  });
});

describe.skipIf(await lacksReranker())("localReranker", () => {
  it("scores an answer above zero, and notices it at the end of a long passage", async () => {
    const answer = "The ferry to the island leaves at nine every morning.";
    const [right, wrong, buried] = await reranker.score("When does the ferry leave?", [
      answer,
      filler,
      filler + answer,
    ]);
    expect(right).toBeGreaterThan(0);
    expect(wrong).toBeLessThan(0);
    expect(buried).toBeGreaterThan(wrong + 2);
  });
});
