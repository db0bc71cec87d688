// One call gives a prompt its window, digest, scratchpad and long-term memory, within one budget.
import { openMemory } from "memvouch";
import { workingMemory } from "memvouch/workspace";

const memory = await openMemory({ url: ":memory:", embedder: false });
const ana = memory.scope({ subject: "ana" });
await ana.remember("I'm allergic to walnuts.", { session: "last-spring" });

const chat = workingMemory(ana, "gotland-trip");
await chat.add([
  { role: "user", content: "Help me plan a weekend on Gotland." },
  { role: "assistant", content: "Gladly. Will you fly or sail?" },
  { role: "user", content: "Whichever runs in January." },
  { role: "assistant", content: "The ferry does. It leaves at 11." },
]);

const { scratchpad } = chat;
await scratchpad.setGoal("A weekend on Gotland in January");
const fly = await scratchpad.addStep("Find a flight");
await scratchpad.backtrack(fly, "None on those days");
await scratchpad.addStep("Book the ferry");
await scratchpad.addFinding("The ferry leaves at 11");

const { context, turns, tokens } = await chat.context("What food should I pack?", { budgetTokens: 500, turns: 2 });
console.log(`${context}\n`);
for (const { role, content } of turns) console.log(`${role}: ${content}`);
console.log(`\n${tokens} tokens`);
await memory.close();
