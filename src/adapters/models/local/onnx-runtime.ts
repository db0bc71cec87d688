import { createRequire } from "node:module";
import { MemvouchError, messageOf } from "../../../domain/errors.ts";
import { BUNDLING_REMEDY } from "../../../package/paths.ts";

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
  run(feeds: Record<string, Tensor>): Promise<Record<string, Tensor>>;
}

interface OnnxRuntime {
  readonly Tensor: new (type: "int64" | "float32", data: Tensor["data"], dims: readonly number[]) => Tensor;
  readonly InferenceSession: { create(model: string | Uint8Array, options: SessionOptions): Promise<InferenceSession> };
}

export function loadRuntime(): OnnxRuntime {
  try {
    // Bundlers' file tracers follow a call only if the function is named `require`.
    const require = createRequire(import.meta.url);
    return require("onnxruntime-node");
  } catch (cause) {
    const problem = `ONNX Runtime could not be loaded: ${messageOf(cause).split("\n")[0]}`;
    const remedy = `On Linux it needs glibc, which Alpine lacks. ${BUNDLING_REMEDY}`;
    throw new MemvouchError("MODEL_UNAVAILABLE", `${problem}. ${remedy}.`, { cause });
  }
}
