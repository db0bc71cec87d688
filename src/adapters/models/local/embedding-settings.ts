// What a model's own files say of how to embed with it, read as sentence-transformers reads them.
import type { ModelFiles } from "../hub/model-files.ts";
import type { Prefixes } from "../prefixes.ts";
import type { Pooling } from "./session.ts";
import { optionalSettings } from "./settings.ts";

const WINDOW_TOKENS = 256;

/** Each mode by its name and by its older flag. A mean's scale is lost anyway when the vector is normalised. */
const POOLINGS = new Map<string, Pooling>([
  ["cls", "first-token"],
  ["pooling_mode_cls_token", "first-token"],
  ["lasttoken", "last-token"],
  ["pooling_mode_lasttoken", "last-token"],
  ["mean", "mean"],
  ["pooling_mode_mean_tokens", "mean"],
  ["mean_sqrt_len_tokens", "mean"],
  ["pooling_mode_mean_sqrt_len_tokens", "mean"],
]);

export async function poolingOf(files: ModelFiles): Promise<Pooling> {
  const config = (await optionalSettings<Record<string, unknown>>(files, "1_Pooling/config.json")) ?? {};
  const flags = Object.keys(config).filter((key) => key.startsWith("pooling_mode_") && config[key]);
  const modes = [config.pooling_mode ?? flags].flat().join(" and ") || "mean";
  const pooling = POOLINGS.get(modes);
  if (!pooling) throw new Error(`it pools by ${modes}, and memvouch only by mean, cls or lasttoken`);
  return pooling;
}

/** Newer releases of sentence-transformers save the limit only with the tokenizer, whose own default can be huge. */
export async function windowTokensOf(files: ModelFiles): Promise<number> {
  const training = await optionalSettings<{ max_seq_length?: number }>(files, "sentence_bert_config.json");
  const tokenizer = await optionalSettings<{ model_max_length?: number }>(files, "tokenizer_config.json");
  return training?.max_seq_length ?? Math.min(WINDOW_TOKENS, tokenizer?.model_max_length ?? Infinity);
}

export async function promptsOf(files: ModelFiles): Promise<Prefixes> {
  type Config = { prompts?: Record<string, string | undefined>; default_prompt_name?: string };
  const config = await optionalSettings<Config>(files, "config_sentence_transformers.json");
  const { query, document, passage, corpus, [config?.default_prompt_name ?? ""]: usual } = config?.prompts ?? {};
  return { query: query || usual, passage: document || passage || corpus || usual };
}
