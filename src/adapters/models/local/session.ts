import { loadRuntime, type Tensor } from "./onnx-runtime.ts";
import type { Sequence } from "./tokenizer.ts";

/** How a model's output becomes one row for each sequence. */
export type Pooling = "mean" | "first-token" | "last-token" | "logits";

export interface Graph {
  /** An ONNX file, or its bytes where no file could be written. */
  readonly source: string | Uint8Array;
  /** Whether memvouch built it. The rows of such a graph do not affect one another. */
  readonly converted: boolean;
  /** Whether the runtime should optimise it, which makes it slower to open. */
  readonly optimize: boolean;
}

export type Session = (batch: readonly Sequence[]) => Promise<Float32Array[]>;

const EMBEDDINGS = ["sentence_embedding", "last_hidden_state", "token_embeddings"];

/** The session computes on the calling thread, whatever its promise suggests. */
export async function openSession({ source, optimize }: Omit<Graph, "converted">, pooling: Pooling): Promise<Session> {
  const runtime = loadRuntime();
  const session = await runtime.InferenceSession.create(source, {
    // This runtime's extra threads spin while they wait, and it has no switch for that.
    intraOpNumThreads: 1,
    graphOptimizationLevel: optimize ? "all" : "disabled",
    enableMemPattern: false,
    logSeverityLevel: 4,
  });
  // A graph that pools for itself also applies whatever layers follow the pooling.
  const embedding = EMBEDDINGS.find((name) => session.outputNames.includes(name)) ?? (session.outputNames[0] as string);
  const output = pooling === "logits" ? "logits" : embedding;

  return async (batch) => {
    const width = Math.max(...batch.map(({ ids }) => ids.length));
    const feeds: Record<string, Tensor> = {};
    for (const input of session.inputNames) {
      feeds[input] = new runtime.Tensor("int64", padded(batch, width, input), [batch.length, width]);
    }
    // All outputs are requested: if asked for one, this runtime returns it under the first output's name.
    const { data, dims } = (await session.run(feeds))[output] as Tensor;
    const rowSize = data.length / batch.length;
    return batch.map(({ ids }, row) => {
      const values = data.slice(row * rowSize, (row + 1) * rowSize) as Float32Array;
      if (dims.length === 2) return values;
      const size = dims[2] as number;
      if (pooling === "last-token") return values.slice((ids.length - 1) * size, ids.length * size);
      return meanOfTokens(values, size, pooling === "mean" ? ids.length : 1);
    });
  };
}

function padded(batch: readonly Sequence[], width: number, input: string): BigInt64Array {
  const values = new BigInt64Array(batch.length * width);
  batch.forEach(({ ids, segments }, row) => {
    if (input === "attention_mask") values.fill(1n, row * width, row * width + ids.length);
    else if (input === "position_ids") values.set([...ids.keys()].map(BigInt), row * width);
    else values.set((input === "input_ids" ? ids : segments).map(BigInt), row * width);
  });
  return values;
}

function meanOfTokens(states: Float32Array, dimensions: number, tokens: number): Float32Array {
  const mean = new Float32Array(dimensions);
  for (let i = 0; i < dimensions; i++) {
    let sum = 0;
    for (let token = 0; token < tokens; token++) sum += states[token * dimensions + i] as number;
    mean[i] = sum / tokens;
  }
  return mean;
}
