import type { Embedder } from "../../../ports/embedder.ts";
import { type BertConfig, GRAPH_VERSION } from "../bert/bert-graph.ts";
import type { ModelFiles } from "../hub/model-files.ts";
import { type Prefixes, withPrefixes } from "../prefixes.ts";
import { directionOf, mapWindows, windowsOf } from "../windows.ts";
import { Encoder } from "./encoder.ts";
import { openGraph } from "./graph-file.ts";
import { locate } from "./locate.ts";
import { onDemand } from "./on-demand.ts";
import { type LocalModelOptions, threadsOf } from "./options.ts";
import { optionalSettings, requiredSettings } from "./settings.ts";
import { loadTokenizer } from "./tokenizer.ts";

export const DEFAULT_EMBEDDING_MODEL =
  "sentence-transformers/all-MiniLM-L6-v2@1110a243fdf4706b3f48f1d95db1a4f5529b4d41";

export interface LocalEmbedderOptions extends LocalModelOptions {
  readonly prefixes?: Prefixes;
}

type Embed = (texts: readonly string[], prefix: string) => Promise<Float32Array[]>;

const WINDOW_TOKENS = 256;
/** Bounds how long tokenising holds the event loop. */
const TEXTS_AT_ONCE = 512;

/** A sentence-transformers model on this machine's processor. Nothing is downloaded or loaded before the first text. */
export function localEmbedder(options: LocalEmbedderOptions = {}): Embedder {
  const files = locate(options.model ?? DEFAULT_EMBEDDING_MODEL, options.notify);
  const threads = threadsOf(options);
  const model = onDemand(files, () => load(files, threads));
  return {
    id: withPrefixes(`${files.id}:v${GRAPH_VERSION}`, options.prefixes),
    async embed(texts, purpose): Promise<Float32Array[]> {
      const vectors: Float32Array[] = [];
      for (let start = 0; start < texts.length; start += TEXTS_AT_ONCE) {
        const embed = await model();
        vectors.push(...(await embed(texts.slice(start, start + TEXTS_AT_ONCE), options.prefixes?.[purpose] ?? "")));
      }
      return vectors;
    },
  };
}

async function load(files: ModelFiles, threads: number): Promise<Embed> {
  const config = await requiredSettings<BertConfig>(files, "config.json");
  const tokenizer = await loadTokenizer(files);
  const pooling = await optionalSettings<{ pooling_mode_cls_token?: boolean }>(files, "1_Pooling/config.json");
  const training = await optionalSettings<{ max_seq_length?: number }>(files, "sentence_bert_config.json");
  const graph = await openGraph(files, config, pooling?.pooling_mode_cls_token ? "first-token" : "mean");
  const encoder = new Encoder(graph, threads);
  const room = (training?.max_seq_length ?? WINDOW_TOKENS) - tokenizer.frame([]).ids.length;

  return async (texts, prefix) => {
    const lead = tokenizer.encode(prefix);
    const windows = texts.map((text) =>
      windowsOf(tokenizer.encode(text), Math.max(1, room - lead.length)).map((window) =>
        tokenizer.frame([...lead, ...window]),
      ),
    );
    return (await mapWindows(windows, (sequences) => encoder.encode(sequences))).map(directionOf);
  };
}
