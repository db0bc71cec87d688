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
  const open = async (graph: Graph): Promise<OpenGraph> => ({
    graph,
    pooling,
    session: await openSession(graph, pooling),
  });
  const weights = isPlainBert(config) ? await files.find(SAFETENSORS_FILE) : undefined;
  if (!weights) return open({ source: await shippedGraph(files, config), converted: false });

  const path = join(hubSettings().assets, `${fingerprintOf(weights)}.v${GRAPH_VERSION}.onnx`);
  const kept = existsSync(path) && (await open({ source: path, converted: true }).catch(() => undefined));
  if (kept) return kept;
  const bytes = bertToOnnx(await readFile(weights), config);
  // On a read-only disk the conversion is simply repeated at each start.
  const source = await writeAtomically(path, (draft) => writeFile(draft, bytes)).then(
    () => path,
    () => bytes,
  );
  return open({ source, converted: true });
}

async function shippedGraph(files: ModelFiles, config: BertConfig): Promise<string> {
  for (const file of ONNX_FILES) {
    const path = await files.find(file);
    if (path) return path;
  }
  throw files.lacking(isPlainBert(config) ? SAFETENSORS_FILE : `${ONNX_FILES[0]} (needed unless the model is a BERT)`);
}
