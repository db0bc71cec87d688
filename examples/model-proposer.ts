// A language model adds statements that stand alone, and the gate checks each against the user's words.
// Set MEMVOUCH_LLM_URL and MEMVOUCH_LLM_MODEL to use a real model. Without them a fixed reply stands in for one.
import { type LanguageModel, openMemory } from "memvouch";
import { endpointLanguageModel } from "memvouch/models";

const memories = [
  { lines: [1, 2], text: "My niece Edda plays the oboe.", kind: "fact" },
  { lines: [1], text: "My niece Edda lives in Zagreb.", kind: "fact" }, // Nobody said this.
];
const fixedReply: LanguageModel = {
  id: "fixed-reply",
  complete: async () => ({ text: JSON.stringify({ memories }), inputTokens: 0, outputTokens: 0, truncated: false }),
};
const { MEMVOUCH_LLM_URL: url, MEMVOUCH_LLM_MODEL: model, MEMVOUCH_LLM_KEY: key } = process.env;
const llm = url && model ? endpointLanguageModel({ url, model, key }) : fixedReply;

const memory = await openMemory({ url: ":memory:", embedder: false, llm });
const receipt = await memory.scope({ subject: "ana" }).remember("My niece is called Edda. She plays the oboe.");

for (const { text, reason } of receipt.promoted) console.log(`promoted  ${text}  (${reason})`);
for (const { text, reason } of receipt.rejected) console.log(`rejected  ${text}  (${reason})`);
console.log(receipt.extraction);
await memory.close();
