import { existsSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type BertConfig, bertToOnnx, GRAPH_VERSION, isPlainBert } from "../bert/bert-graph.ts";
import { hubSettings } from "../environment.ts";
import { writeAtomically } from "../hub/atomic-write.ts";
import { fingerprintOf } from "../hub/folder-files.ts";
import { type ModelFiles, ONNX_FILES, SAFETENSORS_FILE } from "../hub/model-files.ts";
import { type Graph, openSession, type Pooling, type Session } from "./session.ts";

export interface OpenGraph {
  readonly graph: Graph;
  readonly pooling: Pooling;
  readonly session: Session;
}

/** Opens a BERT model from its weights, and any other from the ONNX file that it ships. */
export async function openGraph(files: ModelFiles, config: BertConfig, pooling: Pooling): Promise<OpenGraph> {
  const weights = isPlainBert(config) ? await files.find(SAFETENSORS_FILE) : undefined;
  if (!weights) return open({ source: await shippedGraph(files, config), converted: false, optimize: true }, pooling);
  return openConverted([weights], async () => bertToOnnx(await readFile(weights), config), {
    pooling,
    optimize: false,
  });
}

/** Opens the graph that `convert` makes of some files of weights. It is kept on disk, under their fingerprints. */
export async function openConverted(
  weights: readonly string[],
  convert: () => Promise<Buffer>,
  { pooling, optimize }: Pick<OpenGraph, "pooling"> & Pick<Graph, "optimize">,
): Promise<OpenGraph> {
  const openAt = (source: Graph["source"]): Promise<OpenGraph> => open({ source, converted: true, optimize }, pooling);
  const path = join(hubSettings().assets, `${weights.map(fingerprintOf).join("+")}.v${GRAPH_VERSION}.onnx`);
  const kept = existsSync(path) && (await openAt(path).catch(() => undefined));
  if (kept) return kept;
  const bytes = await convert();
  // On a read-only disk the conversion is simply repeated at each start.
  const source = await writeAtomically(path, (draft) => writeFile(draft, bytes)).then(
    () => path,
    () => bytes,
  );
  return openAt(source);
}

async function open(graph: Graph, pooling: Pooling): Promise<OpenGraph> {
  return { graph, pooling, session: await openSession(graph, pooling) };
}

async function shippedGraph(files: ModelFiles, config: BertConfig): Promise<string> {
  for (const file of ONNX_FILES) {
    const path = await files.find(file);
    if (path) return path;
  }
  throw files.lacking(isPlainBert(config) ? SAFETENSORS_FILE : `${ONNX_FILES[0]} (needed unless the model is a BERT)`);
}
