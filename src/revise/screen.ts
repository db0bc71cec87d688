import { readFileSync } from "node:fs";
import { readSafetensors } from "../learning/safetensors.ts";
import { assetPath } from "../package/paths.ts";
import { cosine, type Embedding, quantize } from "../vectors/embedding.ts";
import { innerProduct, scaled } from "../vectors/vector.ts";

/** What to look for among earlier vectors. The log odds that a pair is worth comparing are `direction · earlier + bias`. */
export interface Lookout {
  readonly direction: Float32Array;
  readonly bias: number;
}

/** Turns a later statement's vector, of length 1, into a search for what it may revise. */
export type Screen = (later: Float32Array) => Lookout;

/** The weights hold this text's vector, by which their embedder is recognised under any name. */
export const PROBE = "I keep bees, and I moved house last spring.";
export const TRAINED_DIMENSIONS = 384;
/** The screen's odds are those among this many memories. */
export const TRAINED_AMONG = 1000;
const SAME_EMBEDDER = 0.97;

/** For any embedder. Its scale is unknown, so even a vector at right angles passes, and the nearest few are compared. */
export const byCosine: Screen = (later) => ({ direction: scaled(later, 4), bias: 0 });

/** The trained screen, if `probe` shows that the embedder is the one that it was trained on. */
export function screenFor(probe: Embedding): Screen {
  const find = readSafetensors(readFileSync(assetPath("revision/screen.safetensors")));
  const weights = (name: string): Float32Array => find(name)?.values ?? new Float32Array();
  if (cosine(probe, quantize(weights("probe"))) < SAME_EMBEDDER) return byCosine;
  const [hidden, output] = ["hidden", "output"].map((name) =>
    linear(weights(`${name}.weight`), weights(`${name}.bias`)),
  ) as [Layer, Layer];
  const [likeness = 0] = weights("likeness");
  return (later) => {
    const values = output(hidden(later).map((value) => Math.max(0, value)));
    const direction = later.map((value, i) => likeness * value + (values[i] as number));
    return { direction, bias: values[later.length] as number };
  };
}

type Layer = (input: Float32Array) => Float32Array;

function linear(matrix: Float32Array, biases: Float32Array): Layer {
  const width = matrix.length / biases.length;
  const rows = Array.from(biases, (_, row) => matrix.subarray(row * width, (row + 1) * width));
  return (input) => biases.map((bias, row) => bias + innerProduct(rows[row] as Float32Array, input));
}
