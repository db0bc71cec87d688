// The program that a Worker runs: it answers each job in turn, and ends when its parent disconnects.
import { Mutex } from "../../../util/mutex.ts";
import { openSession, type Pooling } from "./session.ts";
import type { Sequence } from "./tokenizer.ts";

const [source, optimize, pooling] = process.argv.slice(2) as [string, string, Pooling];
const session = await openSession({ source, optimize: optimize === "true" }, pooling);
const turns = new Mutex();
process.on("message", (batches: Sequence[][]) =>
  turns.run(async () => {
    const rows: Float32Array[] = [];
    for (const batch of batches) rows.push(...(await session(batch)));
    process.send?.(rows);
  }),
);
process.send?.("ready");
