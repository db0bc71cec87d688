import { setImmediate as nextTurn } from "node:timers/promises";
import { MemvouchError, messageOf } from "../../../domain/errors.ts";
import type { OpenGraph } from "./graph-file.ts";
import type { Sequence } from "./tokenizer.ts";

/** Larger batches fall out of the processor's cache and are no faster. This size also bounds each pause of the event loop. */
const BATCH_TOKENS = 128;

/** Runs sequences through a model in batches of like length, and lets other work in between batches. */
export async function encodeAll(
  { graph, session }: OpenGraph,
  sequences: readonly Sequence[],
): Promise<Float32Array[]> {
  const rows = new Map<Sequence, Float32Array>();
  // A shipped graph may quantise across its batch, so each text runs alone there.
  for (const batch of batchesOf(sequences, graph.converted ? BATCH_TOKENS : 0)) {
    if (rows.size > 0) await nextTurn();
    const results = await session(batch).catch((cause: unknown) => {
      throw new MemvouchError("MODEL_FAILED", `The model failed: ${messageOf(cause)}. Check that it suits this task.`, {
        cause,
      });
    });
    for (const [i, sequence] of batch.entries()) rows.set(sequence, results[i] as Float32Array);
  }
  return sequences.map((sequence) => rows.get(sequence) as Float32Array);
}

function batchesOf(sequences: readonly Sequence[], tokens: number): Sequence[][] {
  const batches: Sequence[][] = [];
  for (const sequence of sequences.toSorted((a, b) => a.ids.length - b.ids.length)) {
    const batch = batches.at(-1);
    if (batch && (batch.length + 1) * sequence.ids.length <= tokens) batch.push(sequence);
    else batches.push([sequence]);
  }
  return batches;
}
