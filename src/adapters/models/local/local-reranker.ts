import type { Reranker } from "../../../ports/reranker.ts";
import { type BertConfig, GRAPH_VERSION } from "../bert/bert-graph.ts";
import type { ModelFiles } from "../hub/model-files.ts";
import { endsOf, mapWindows, windowsOf } from "../windows.ts";
import { Encoder } from "./encoder.ts";
import { openGraph } from "./graph-file.ts";
import { locate } from "./locate.ts";
import { onDemand } from "./on-demand.ts";
import { type LocalModelOptions, threadsOf } from "./options.ts";
import { requiredSettings } from "./settings.ts";
import { loadTokenizer } from "./tokenizer.ts";

export const DEFAULT_RERANKING_MODEL = "cross-encoder/ms-marco-MiniLM-L6-v2@233902d25c440f23af6f7d6e94d2946bac0bee0a";

const PAIR_TOKENS = 512;
const QUERY_TOKENS = 128;

/** A cross-encoder on this machine's processor. Nothing is downloaded or loaded before the first passage. */
export function localReranker(options: LocalModelOptions = {}): Reranker {
  const files = locate(options.model ?? DEFAULT_RERANKING_MODEL, options.notify);
  const threads = threadsOf(options);
  const model = onDemand(files, () => load(files, threads));
  return {
    id: `${files.id}:v${GRAPH_VERSION}`,
    score: async (query, passages) => (passages.length === 0 ? [] : (await model())(query, passages)),
  };
}

async function load(files: ModelFiles, threads: number): Promise<Reranker["score"]> {
  const config = await requiredSettings<BertConfig>(files, "config.json");
  const tokenizer = await loadTokenizer(files);
  const encoder = new Encoder(await openGraph(files, config, "logits"), threads);

  return async (query, passages) => {
    const asked = endsOf(tokenizer.encode(query), QUERY_TOKENS);
    const room = PAIR_TOKENS - tokenizer.frame(asked, []).ids.length;
    const windows = passages.map((passage) =>
      windowsOf(tokenizer.encode(passage), room).map((window) => tokenizer.frame(asked, window)),
    );
    const logits = await mapWindows(windows, (sequences) => encoder.encode(sequences));
    return logits.map((rows) => Math.max(...rows.map((row) => row[0] as number)));
  };
}
