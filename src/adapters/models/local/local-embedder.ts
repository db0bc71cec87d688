import type { Embedder } from "../../../ports/embedder.ts";
import { type BertConfig, GRAPH_VERSION } from "../bert/bert-graph.ts";
import type { ModelFiles } from "../hub/model-files.ts";
import { encodeAll } from "./encoder.ts";
import { openGraph } from "./graph-file.ts";
import { locate } from "./locate.ts";
import { onDemand } from "./on-demand.ts";
import type { LocalModelOptions } from "./options.ts";
import { optionalSettings, requiredSettings } from "./settings.ts";
import { loadTokenizer } from "./tokenizer.ts";
import { windowsOf } from "./windows.ts";

export const DEFAULT_EMBEDDING_MODEL =
  "sentence-transformers/all-MiniLM-L6-v2@1110a243fdf4706b3f48f1d95db1a4f5529b4d41";

export interface LocalEmbedderOptions extends LocalModelOptions {
  /** What the model expects in front of a text, such as E5's "query: " and "passage: ". */
  readonly prefixes?: { readonly query?: string; readonly passage?: string };
}

type Embed = (texts: readonly string[], prefix: string) => Promise<Float32Array[]>;

const WINDOW_TOKENS = 256;

/** A sentence-transformers model on this machine's processor. Nothing is downloaded or loaded before the first text. */
export function localEmbedder(options: LocalEmbedderOptions = {}): Embedder {
  const files = locate(options.model ?? DEFAULT_EMBEDDING_MODEL, options.notify);
  const { query = "", passage = "" } = options.prefixes ?? {};
  const model = onDemand(files, () => load(files));
  return {
    id: `${files.id}:v${GRAPH_VERSION}${query || passage ? JSON.stringify([query, passage]) : ""}`,
    embed: async (texts, purpose) => (texts.length === 0 ? [] : (await model())(texts, { query, passage }[purpose])),
  };
}

async function load(files: ModelFiles): Promise<Embed> {
  const config = await requiredSettings<BertConfig>(files, "config.json");
  const tokenizer = await loadTokenizer(files);
  const pooling = await optionalSettings<{ pooling_mode_cls_token?: boolean }>(files, "1_Pooling/config.json");
  const training = await optionalSettings<{ max_seq_length?: number }>(files, "sentence_bert_config.json");
  const graph = await openGraph(files, config, pooling?.pooling_mode_cls_token ? "first-token" : "mean");
  const room = (training?.max_seq_length ?? WINDOW_TOKENS) - tokenizer.frame([]).ids.length;

  return async (texts, prefix) => {
    const lead = tokenizer.encode(prefix);
    const windows = texts.map((text) => windowsOf(tokenizer.encode(text), room - lead.length));
    const rows = await encodeAll(
      graph,
      windows.flat().map((window) => tokenizer.frame([...lead, ...window])),
    );
    let next = 0;
    return windows.map(({ length }) => {
      next += length;
      return directionOf(rows.slice(next - length, next));
    });
  };
}

/** The unit vector along the sum of a text's windows. */
function directionOf(rows: readonly Float32Array[]): Float32Array {
  const sum = rows.reduce((total, row) => total.map((value, i) => value + (row[i] as number)));
  const length = Math.hypot(...sum) || 1;
  return sum.map((value) => value / length);
}
