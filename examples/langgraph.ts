// memvouch as a graph's long-term store. The second label of each namespace names the subject.
import { Annotation, START, StateGraph } from "@langchain/langgraph";
import { openMemory } from "memvouch";
import { MemvouchStore } from "memvouch/langgraph";

const memory = await openMemory({ url: ":memory:" });
const State = Annotation.Root({ user: Annotation<string>, message: Annotation<string>, known: Annotation<string[]> });

const graph = new StateGraph(State)
  .addNode("chat", async ({ user, message }, { store }) => {
    const found = (await store?.search(["memories", user], { query: message, limit: 1 })) ?? [];
    await store?.put(["memories", user], crypto.randomUUID(), { text: message });
    return { known: found.map(({ value }) => value.text) };
  })
  .addEdge(START, "chat")
  .compile({ store: new MemvouchStore(memory, { subjectAt: 1, role: "user" }) });

await graph.invoke({ user: "ana", message: "I play the oboe." });
await graph.invoke({ user: "ana", message: "I keep three ferrets." });
console.log((await graph.invoke({ user: "ana", message: "Which pets do I have?" })).known);
await memory.close();
