import { setImmediate as nextTurn } from "node:timers/promises";
import { MemvouchError, messageOf } from "../../../domain/errors.ts";
import type { OpenGraph } from "./graph-file.ts";
import type { Sequence } from "./tokenizer.ts";
import { Worker } from "./worker.ts";

/** Larger batches fall out of the processor's cache and are no faster. The size also bounds each pause of the event loop. */
const BATCH_TOKENS = 128;
/** The smallest job that goes to workers. A smaller one is over before a worker would have started. */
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
    const keep = (done: readonly Sequence[], results: readonly Float32Array[]): void => {
      for (const [i, sequence] of done.entries()) rows.set(sequence, results[i]);
    };
    const run = async (share: readonly Sequence[][], worker?: Worker): Promise<void> => {
      for (const [index, batch] of share.entries()) {
        // A worker gets all the rest at once, and so has work while this thread is busy.
        const rest = await worker?.run(share.slice(index));
        if (rest) return keep(share.slice(index).flat(), rest);
        keep(batch, await this.runHere(batch));
      }
    };
    const isBulk = sequences.reduce((tokens, { ids }) => tokens + ids.length, 0) >= BULK_TOKENS;
    const workers = isBulk && this.workers.length > 0 ? this.workers : [undefined];
    const shareOf = (turn: number): Sequence[][] => batches.filter((_, index) => index % workers.length === turn);
    await Promise.all(workers.map((worker, turn) => run(shareOf(turn), worker)));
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
