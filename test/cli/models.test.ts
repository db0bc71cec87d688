import { expect, test } from "vitest";
import { serve } from "../models/server.ts";
import { cliIn } from "../support/cli.ts";
import { scratchFolder } from "../support/memory.ts";

test("prefixes and the reasoning effort come from the environment", async () => {
  const { url, requests } = await serve((_, __, { input }) =>
    input ? { data: input.map(() => ({ embedding: [1, 2] })) } : { choices: [{ message: { content: "{}" } }] },
  );
  const cli = cliIn(scratchFolder(), {
    ...{ MEMVOUCH_EMBEDDER: "e5", MEMVOUCH_EMBEDDER_URL: url, MEMVOUCH_COMPARER: "none" },
    ...{ MEMVOUCH_EMBEDDER_QUERY_PREFIX: "query: ", MEMVOUCH_EMBEDDER_PASSAGE_PREFIX: "passage: " },
    ...{ MEMVOUCH_LLM_URL: url, MEMVOUCH_LLM_MODEL: "m", MEMVOUCH_LLM_REASONING_EFFORT: "low" },
  });
  await cli(["remember", "I keep bees."]);
  await cli(["search", "bees"]);
  const inputs = requests.flatMap(({ body }) => body.input ?? []);
  expect(inputs).toEqual(expect.arrayContaining([expect.stringMatching(/^passage: .*bees/), "query: bees"]));
  expect(requests.find(({ body }) => body.messages).body.reasoning_effort).toBe("low");
});
