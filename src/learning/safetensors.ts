import { fromHalf } from "../util/half.ts";

export interface StoredTensor {
  readonly shape: readonly number[];
  readonly values: Float32Array;
}

interface TensorHeader {
  readonly dtype: string;
  readonly shape: readonly number[];
  readonly data_offsets: readonly [number, number];
}

const HEADER_START = 8;

/** Opens a safetensors file: a length, a JSON table of tensors, then their bytes. Returns a look-up by name. */
export function readSafetensors(file: Buffer): (name: string) => StoredTensor | undefined {
  const dataStart = HEADER_START + Number(file.readBigUInt64LE(0));
  const entries = JSON.parse(file.toString("utf8", HEADER_START, dataStart)) as Record<
    string,
    TensorHeader | undefined
  >;
  return (name) => {
    const entry = entries[name];
    if (!entry) return undefined;
    const [start, end] = entry.data_offsets;
    if (dataStart + end > file.length) throw new Error(`the weights end before ${name} does`);
    // Copied, because a typed array needs an alignment that the file does not promise.
    const { buffer } = new Uint8Array(file.subarray(dataStart + start, dataStart + end));
    return { shape: entry.shape, values: floatsOf(buffer, entry.dtype) };
  };
}

function floatsOf(bytes: ArrayBuffer, dtype: string): Float32Array {
  if (dtype === "F32") return new Float32Array(bytes);
  if (dtype === "F16") return Float32Array.from(new Uint16Array(bytes), fromHalf);
  throw new Error(`weights of type ${dtype} are not supported, only F32 and F16`);
}
