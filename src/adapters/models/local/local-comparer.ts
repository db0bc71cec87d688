import { readFile } from "node:fs/promises";
import { type Comparison, isChange, RELATIONS } from "../../../domain/revision.ts";
import { assetPath } from "../../../package/paths.ts";
import type { Comparer, Statement } from "../../../ports/comparer.ts";
import { isEnglish } from "../../../text/language/is-english.ts";
import type { BertConfig } from "../bert/bert-graph.ts";
import { debertaToOnnx, MOST_TOKENS } from "../bert/deberta-graph.ts";
import { fingerprintOf } from "../hub/folder-files.ts";
import { type ModelFiles, SAFETENSORS_FILE } from "../hub/model-files.ts";
import { endsOf } from "../windows.ts";
import { Encoder } from "./encoder.ts";
import { openConverted } from "./graph-file.ts";
import { locate } from "./locate.ts";
import { onDemand } from "./on-demand.ts";
import { type LocalModelOptions, threadsOf } from "./options.ts";
import { requiredSettings } from "./settings.ts";
import { loadTokenizer } from "./tokenizer.ts";

export const DEFAULT_REVISION_MODEL = "cross-encoder/nli-deberta-v3-xsmall@a150876415327c80daeff35ca6f68f5ed8cf5c24";

export interface LocalComparerOptions extends LocalModelOptions {
  /** The path of an adapter that was trained on `model`. By default, the one that ships with memvouch. */
  readonly adapter?: string;
}

const EARLIER_TOKENS = 56;
/** The adapter is calibrated on English, and is too timid in other languages. There the odds of a change are doubled. */
const OTHER_LANGUAGE_ODDS = 2;

/** An entailment model with an adapter for revision, on this machine's processor. Nothing is downloaded before the first pair. */
export function localComparer(options: LocalComparerOptions = {}): Comparer {
  const files = locate(options.model ?? DEFAULT_REVISION_MODEL, options.notify);
  const threads = threadsOf(options);
  const adapter = options.adapter ?? assetPath("revision/adapter.safetensors");
  const model = onDemand(files, () => load(files, adapter, threads));
  let id: string | undefined;
  return {
    get id() {
      id ??= `${files.id.replace(/^.*\/(?=.*@)/, "")}+${fingerprintOf(adapter).slice(0, 7)}`;
      return id;
    },
    compare: async (pairs) => (pairs.length === 0 ? [] : (await model())(pairs)),
  };
}

async function load(files: ModelFiles, adapter: string, threads: number): Promise<Comparer["compare"]> {
  const config = await requiredSettings<BertConfig>(files, "config.json");
  const weights = await files.find(SAFETENSORS_FILE);
  if (!weights) throw files.lacking(SAFETENSORS_FILE);
  const convert = async (): Promise<Buffer> => debertaToOnnx(await readFile(weights), await readFile(adapter), config);
  const graph = await openConverted([weights, adapter], convert, { pooling: "logits", optimize: true });
  const encoder = new Encoder(graph, threads);
  const tokenizer = await loadTokenizer(files);
  const room = MOST_TOKENS - tokenizer.frame([], []).ids.length;
  const tokensOf = ({ text, question }: Statement, most: number): number[] =>
    endsOf(tokenizer.encode(question === undefined ? text : `${question} >> ${text}`), most);

  return async (pairs) => {
    const sequences = pairs.map(({ earlier, later }) => {
      const first = tokensOf(earlier, EARLIER_TOKENS);
      return tokenizer.frame(first, tokensOf(later, room - first.length));
    });
    const leanings = pairs.map(({ later }) => (isEnglish(later.text) ? 1 : OTHER_LANGUAGE_ODDS));
    return (await encoder.encode(sequences)).map((logits, at) => toComparison(logits, leanings[at] as number));
  };
}

/** The model gives a logit for each of `RELATIONS`, and then one each for `safety`, `elliptical` and `news`. */
function toComparison(logits: Float32Array, leaningToChange: number): Comparison {
  const odds = RELATIONS.map(
    (relation, at) => Math.exp(logits[at] as number) * (isChange({ relation }) ? leaningToChange : 1),
  );
  const total = odds.reduce((sum, value) => sum + value);
  const [unrelated = 0, repeats = 0, replaces = 0, conflicts = 0] = odds.map((value) => value / total);
  const chances = { unrelated, repeats, replaces, conflicts };
  const change = replaces >= conflicts ? "replaces" : "conflicts";
  const relation = replaces + conflicts >= 0.5 ? change : repeats > unrelated ? "repeats" : "unrelated";
  const [safety = 0, elliptical = 0, news = 0] = logits.subarray(RELATIONS.length);
  return {
    relation,
    probability: chances[relation],
    ...(safety > 0 && { safety: true }),
    ...(elliptical > 0 && { elliptical: true }),
    ...(news > 0 && { news: true }),
  };
}
