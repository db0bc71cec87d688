// The program that a Worker runs: it answers each batch in turn, and ends when its parent disconnects.
import { openSession, type Pooling } from "./session.ts";
import type { Sequence } from "./tokenizer.ts";

const [source, converted, pooling] = process.argv.slice(2) as [string, string, Pooling];
const session = await openSession({ source, converted: converted === "true" }, pooling);
process.on("message", async (batch: Sequence[]) => process.send?.(await session(batch)));
process.send?.("ready");
