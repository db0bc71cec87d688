import { createRequire } from "node:module";

// The pinned release ships no type declarations, so the part in use is declared here.

export interface Tensor {
  readonly data: Float32Array | BigInt64Array;
  readonly dims: readonly number[];
}

interface SessionOptions {
  readonly intraOpNumThreads: number;
  readonly graphOptimizationLevel: "disabled" | "all";
  readonly enableMemPattern: boolean;
  readonly logSeverityLevel: number;
}

interface InferenceSession {
  readonly inputNames: readonly string[];
  readonly outputNames: readonly string[];
  run(feeds: Record<string, Tensor>, outputs: readonly string[]): Promise<Record<string, Tensor>>;
}

interface OnnxRuntime {
  readonly Tensor: new (type: "int64" | "float32", data: Tensor["data"], dims: readonly number[]) => Tensor;
  readonly InferenceSession: { create(model: string | Uint8Array, options: SessionOptions): Promise<InferenceSession> };
}

export function loadRuntime(): OnnxRuntime {
  return createRequire(import.meta.url)("onnxruntime-node");
}
