// Memory for any AI SDK model. The stand-in here needs no key, and prints the context that it is given.
import { generateText, wrapLanguageModel } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import { openMemory } from "memvouch";
import { memoryMiddleware, memoryTools } from "memvouch/ai-sdk";

const standIn = new MockLanguageModelV3({
  async doGenerate({ prompt }) {
    console.log("The model is told:", prompt.find(({ role }) => role === "system")?.content ?? "nothing");
    return {
      content: [{ type: "text", text: "Understood." }],
      finishReason: { unified: "stop", raw: "stop" },
      usage: {
        inputTokens: { total: 0, noCache: 0, cacheRead: 0, cacheWrite: 0 },
        outputTokens: { total: 0, text: 0, reasoning: 0 },
      },
      warnings: [],
    };
  },
});

const memory = await openMemory({ url: ":memory:" });
const ana = memory.scope({ subject: "ana" });
// The first run may download the embedding model, which takes longer than a chat would wait.
const model = wrapLanguageModel({ model: standIn, middleware: memoryMiddleware(ana, { timeoutMs: 600_000 }) });

await generateText({ model, prompt: "I'm vegetarian." });
await generateText({ model, prompt: "What should I cook tonight?", tools: memoryTools(ana) });
await memory.close();
