import { MemvouchError } from "../../../domain/errors.ts";
import type { Embedder } from "../../../ports/embedder.ts";
import { type BertConfig, GRAPH_VERSION } from "../bert/bert-graph.ts";
import type { ModelFiles } from "../hub/model-files.ts";
import { type Prefixes, withPrefixes } from "../prefixes.ts";
import { directionOf, mapWindows, windowsOf } from "../windows.ts";
import { poolingOf, promptsOf, windowTokensOf } from "./embedding-settings.ts";
import { Encoder } from "./encoder.ts";
import { openGraph } from "./graph-file.ts";
import { locate } from "./locate.ts";
import { onDemand } from "./on-demand.ts";
import { type LocalModelOptions, threadsOf } from "./options.ts";
import { requiredSettings } from "./settings.ts";
import { loadTokenizer } from "./tokenizer.ts";

export const DEFAULT_EMBEDDING_MODEL =
  "sentence-transformers/all-MiniLM-L6-v2@1110a243fdf4706b3f48f1d95db1a4f5529b4d41";
/** What `model: "multilingual"` stands for. */
const MULTILINGUAL_EMBEDDING_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2";

export interface LocalEmbedderOptions extends LocalModelOptions {
  /** By default, the `prompts` that the model was saved with. */
  readonly prefixes?: Prefixes;
}

type Embed = (texts: readonly string[], purpose: keyof Prefixes) => Promise<Float32Array[]>;

/** Bounds how long tokenising holds the event loop. */
const TEXTS_AT_ONCE = 512;

/** A sentence-transformers model on this machine's processor. Nothing is downloaded or loaded before the first text. */
export function localEmbedder(options: LocalEmbedderOptions = {}): Embedder {
  const { model: name = DEFAULT_EMBEDDING_MODEL } = options;
  const files = locate(name === "multilingual" ? MULTILINGUAL_EMBEDDING_MODEL : name, options.notify);
  const threads = threadsOf(options);
  const model = onDemand(files, () => load(files, threads, options));
  return {
    id: withPrefixes(`${files.id}:v${GRAPH_VERSION}`, options.prefixes),
    async embed(texts, purpose): Promise<Float32Array[]> {
      const vectors: Float32Array[] = [];
      for (let start = 0; start < texts.length; start += TEXTS_AT_ONCE) {
        const embed = await model();
        vectors.push(...(await embed(texts.slice(start, start + TEXTS_AT_ONCE), purpose)));
      }
      return vectors;
    },
  };
}

async function load(files: ModelFiles, threads: number, options: LocalEmbedderOptions): Promise<Embed> {
  const config = await requiredSettings<BertConfig>(files, "config.json");
  const tokenizer = await loadTokenizer(files);
  const room = (await windowTokensOf(files)) - tokenizer.frame([]).ids.length;
  const encoder = new Encoder(await openGraph(files, config, await poolingOf(files)), threads);
  const prefixes = options.prefixes ?? (await savedPrefixes(files, options));

  return async (texts, purpose) => {
    const lead = tokenizer.encode(prefixes[purpose] ?? "");
    const windows = texts.map((text) =>
      windowsOf(tokenizer.encode(text), Math.max(1, room - lead.length)).map((window) =>
        tokenizer.frame([...lead, ...window]),
      ),
    );
    return (await mapWindows(windows, (sequences) => encoder.encode(sequences))).map(directionOf);
  };
}

/**
 * The prefixes saved with a model. If their file cannot be fetched, it warns and uses none, so that a cached model
 * works offline.
 */
async function savedPrefixes(files: ModelFiles, { model, notify }: LocalEmbedderOptions): Promise<Prefixes> {
  if (model === undefined || model === DEFAULT_EMBEDDING_MODEL) return {};
  return promptsOf(files).catch((error: unknown) => {
    if (!(error instanceof MemvouchError)) throw error;
    notify?.({ type: "warning", message: `${files.id} runs without any prompts of its own. ${error.message}` });
    return {};
  });
}
