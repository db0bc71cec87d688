// An agent learns from a failure. Its procedure counts only after a replay shows that it helps and breaks nothing.
import { openMemory } from "memvouch";
import { experience } from "memvouch/workspace";

/** A toy agent and its evaluator in one: it reads a price, and follows one procedure if it is given it. */
function readsPrice(task: string, procedures: readonly string[]): boolean {
  const price = task.replace("Read the price ", "");
  const dropsCommas = procedures.some((procedure) => procedure.includes("remove the commas"));
  return Number.isFinite(Number(dropsCommas ? price.replaceAll(",", "") : price));
}

const memory = await openMemory({ url: ":memory:", embedder: false });
const past = experience(memory.scope({ subject: "price-agent" }));

for (const task of ["Read the price 950", "Read the price 1,200"]) {
  const { id } = await past.record({ task, tools: [{ name: "Number" }], outcome: "success" });
  // The run claims success each time. The evaluator knows better.
  await past.feedback(id, { by: "evaluator", outcome: readsPrice(task, []) ? "success" : "failure" });
}

const { held } = await past.proposeProcedure("To read a price, remove the commas first.");
for (const { id } of held) console.log(await past.replay(id, ({ task }, procedures) => readsPrice(task, procedures)));

console.log((await past.recall("Read the price 48,000")).context);
await memory.close();
