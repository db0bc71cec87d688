import { existsSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { join, posix } from "node:path";
import { MemvouchError, messageOf } from "../../../domain/errors.ts";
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
  if (!weights) return openShipped(files, config, pooling);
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

async function openShipped(files: ModelFiles, config: BertConfig, pooling: Pooling): Promise<OpenGraph> {
  for (const file of ONNX_FILES) {
    const source = await files.find(file);
    if (!source) continue;
    const graph = { source, converted: false, optimize: true };
    // External weight files are looked for only after a failure, so that an ordinary start need not scan the graph.
    return open(graph, pooling).catch(async (error: unknown) => {
      if (/model IR version|official support for domain/.test(messageOf(error))) throw tooNew(files, error);
      for (const name of externalData(await readFile(source))) {
        if (!(await files.find(posix.join(posix.dirname(file), name)))) throw files.lacking(name);
      }
      return open(graph, pooling);
    });
  }
  throw files.lacking(isPlainBert(config) ? SAFETENSORS_FILE : `${ONNX_FILES[0]} (needed unless the model is a BERT)`);
}

/** The files beside a graph that hold its weights, such as model.onnx_data. In onnx.proto each is a "location" entry. */
function externalData(graph: Buffer): Set<string> {
  const entry = "\x0a\x08location\x12";
  const names = new Set<string>();
  for (let at = graph.indexOf(entry); at >= 0; at = graph.indexOf(entry, at + 1)) {
    const start = at + entry.length + 1;
    const name = graph.toString("utf8", start, start + (graph[start - 1] ?? 0));
    if (/^\w[\w.-]*$/.test(name)) names.add(name);
  }
  return names;
}

function tooNew({ id }: ModelFiles, cause: unknown): MemvouchError {
  const problem = `The model ${id} is too new for ONNX Runtime 1.17, which reads up to IR version 9 and opset 20`;
  const remedy = "Export it again within those limits, or serve it from an OpenAI-compatible endpoint";
  return new MemvouchError("MODEL_UNAVAILABLE", `${problem}. ${remedy}.`, { cause });
}
