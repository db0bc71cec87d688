// OpenAI's strict mode refuses a request whose schema breaks the rules in its guide to structured outputs.
import { expect, test } from "vitest";
import { languageModelComparer } from "../../src/revise/language-model.ts";
import { reflect } from "../../src/workspace/index.ts";
import { openScope } from "../support/memory.ts";
import { scriptedLanguageModel } from "../support/models.ts";

const KEYWORDS =
  "type description enum const anyOf properties required additionalProperties items minItems maxItems minimum maximum pattern format";

function expectStrict(schema) {
  expect(KEYWORDS.split(" ")).toEqual(expect.arrayContaining(Object.keys(schema)));
  if (schema.anyOf) return schema.anyOf.forEach(expectStrict);
  expect(schema).toHaveProperty("type");
  if ([schema.type].flat().includes("array")) expectStrict(schema.items);
  if (![schema.type].flat().includes("object")) return;
  expect(schema).toMatchObject({ additionalProperties: false, required: Object.keys(schema.properties) });
  Object.values(schema.properties).forEach(expectStrict);
}

test("every schema that is sent to a language model is valid in strict mode", async () => {
  const llm = scriptedLanguageModel('{"tool":"finish","input":{},"memories":[]}');
  const ana = await openScope({ llm, notify: () => {} });
  await ana.remember(
    ["I like mild noodles.", "I cook noodles for dinner."].map((content) => ({ role: "user", content })),
  );
  for (const judge of ["label", "filter"]) await ana.recall("Which noodles should I cook for dinner?", { judge });
  await languageModelComparer(llm).compare([{ earlier: { text: "I row." }, later: { text: "I swim." } }]);
  await reflect(ana, { llm, copies: { embedder: false } });
  const schemas = new Map(llm.prompts.map(({ system, schema }) => [system, schema]));
  expect(schemas.size).toBe(5);
  for (const schema of schemas.values()) {
    expect(schema.type).toBe("object");
    expectStrict(schema);
  }
});
