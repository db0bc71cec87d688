// Review and probes show what needs attention, and the workspace tools mend it.
// Set MEMVOUCH_LLM_URL and MEMVOUCH_LLM_MODEL to have a model call the tools as well.
import { openMemory } from "memvouch";
import { endpointLanguageModel } from "memvouch/models";
import { probes, reflect, workspaceTools } from "memvouch/workspace";

const { MEMVOUCH_LLM_URL: url, MEMVOUCH_LLM_MODEL: model, MEMVOUCH_LLM_KEY: key } = process.env;
const llm = url && model ? endpointLanguageModel({ url, model, key }) : undefined;

const memory = await openMemory({ url: ":memory:", embedder: false });
const ana = memory.scope({ subject: "ana" });
const { promoted } = await ana.remember("My sister is called Runa. She lives in Oslo.");
const sources = promoted.map(({ id }) => id);
await probes(ana).add({ question: "Where does my sister live?", answer: "Oslo", sources });
await ana.propose({ text: "The user enjoys rowing on lakes.", proposer: "chat-agent@1" });

// These are the tools that a model is given, called here by hand.
const tools = new Map(workspaceTools(ana).map((tool) => [tool.name, tool]));
console.log(await tools.get("write")?.run({ text: "My sister Runa lives in Oslo.", sources, rationale: "Joins two." }));
const archiving = tools.get("archive")?.run({ id: sources[0], rationale: "Tidier without it." });
console.log(await archiving?.catch((error: Error) => error.message));

const {
  agent,
  review,
  probes: asked,
} = await reflect(ana, { llm, budget: { steps: 10 }, copies: { embedder: false } });
if (agent) console.log(`The model stopped (${agent.stopped}) after`, agent.spent);
for (const { problem, memory, reason } of review.findings) console.log(`${problem}: ${memory.text} ${reason}`);
for (const { question, found } of asked) console.log(`${found ? "answered" : "not answered"}: ${question}`);
await memory.close();
