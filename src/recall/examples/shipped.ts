import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { deserialize } from "node:v8";
import { assetPath } from "../../package/paths.ts";
import { type ExampleSet, parseBearing, parseLabelled, REQUESTS, STATEMENTS } from "./format.ts";
import type { VectorModel } from "./vector-model.ts";
import type { WordModel } from "./word-model.ts";

/** training/recall/fit-examples.ts writes these from the examples. */
export const MODEL_FILES = {
  words: "recall/words.bin",
  default: "recall/vectors.bin",
  multilingual: "recall/vectors-multilingual.bin",
};

const loaded = new Map<string, unknown>();

function load(file: string): unknown {
  if (!loaded.has(file)) loaded.set(file, deserialize(readFileSync(assetPath(file))));
  return loaded.get(file);
}

export function shippedWordModel(): WordModel {
  return load(MODEL_FILES.words) as WordModel;
}

/** The examples as one of the two local embedders sees them. */
export function shippedVectorModel(embedder: "default" | "multilingual"): VectorModel {
  return load(MODEL_FILES[embedder]) as VectorModel;
}

/** The examples themselves. They are read only to fit a model to them. */
export function shippedExamples(): ExampleSet {
  const bearing = readFolder("bearing", parseBearing);
  const limits = bearing
    .filter(({ vital }) => vital)
    .map(({ statement }) => ({ text: statement, tags: ["health"], unmarked: true }));
  return {
    bearing,
    statements: [...readFolder("statements", (text, file) => parseLabelled(text, file, STATEMENTS)), ...limits],
    requests: readFolder("requests", (text, file) => parseLabelled(text, file, REQUESTS)),
  };
}

function readFolder<T>(name: string, parse: (text: string, file: string) => T[]): T[] {
  const folder = assetPath(`examples/${name}`);
  return readdirSync(folder)
    .sort()
    .flatMap((file) => parse(readFileSync(join(folder, file), "utf8"), file));
}
