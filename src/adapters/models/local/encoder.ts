import { setImmediate as nextTurn } from "node:timers/promises";
import { MemvouchError, messageOf } from "../../../domain/errors.ts";
import type { OpenGraph } from "./graph-file.ts";
import type { Sequence } from "./tokenizer.ts";
import { Worker } from "./worker.ts";

/** Larger batches fall out of the processor's cache and are no faster. The size also bounds each pause of the event loop. */
const BATCH_TOKENS = 128;
/** A smaller job is over before a worker would have started. */
const BULK_TOKENS = 1024;

/**
 * Runs sequences through a model, in batches of like length. Small jobs run here at once, so a query never waits in
 * line. Large ones go to workers, or run here between turns of the event loop where there are none.
 */
export class Encoder {
  private readonly model: OpenGraph;
  private readonly workers: readonly Worker[];

  constructor(model: OpenGraph, threads: number) {
    const { graph, pooling } = model;
    this.model = model;
    this.workers = threads > 1 ? Array.from({ length: threads }, () => new Worker(graph, pooling)) : [];
  }

  async encode(sequences: readonly Sequence[]): Promise<Float32Array[]> {
    // A shipped graph may quantise across its batch, so each text runs alone there.
    const batches = batchesOf(sequences, this.model.graph.converted ? BATCH_TOKENS : 0);
    const rows = new Map<Sequence, Float32Array | undefined>();
    const drain = async (worker?: Worker): Promise<void> => {
      for (let batch = batches.pop(); batch; batch = batches.pop()) {
        const results = (await worker?.run(batch)) ?? (await this.runHere(batch));
        for (const [i, sequence] of batch.entries()) rows.set(sequence, results[i]);
      }
    };
    const isBulk = sequences.reduce((tokens, { ids }) => tokens + ids.length, 0) >= BULK_TOKENS;
    // Two batches for each worker, so that it has the next at hand when it finishes one.
    await Promise.all(isBulk && this.workers.length > 0 ? [...this.workers, ...this.workers].map(drain) : [drain()]);
    return sequences.map((sequence) => rows.get(sequence) as Float32Array);
  }

  private async runHere(batch: readonly Sequence[]): Promise<Float32Array[]> {
    await nextTurn();
    return this.model.session(batch).catch((cause: unknown) => {
      const remedy = "Check that it is a model for this task.";
      throw new MemvouchError("MODEL_FAILED", `The model failed: ${messageOf(cause)}. ${remedy}`, { cause });
    });
  }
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
