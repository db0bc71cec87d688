import { endpointLanguageModel } from "../../adapters/models/index.ts";
import { MemvouchError } from "../../domain/errors.ts";
import type { LanguageModel } from "../../ports/language-model.ts";

const REMEDY =
  "Set MEMVOUCH_LLM_URL to an OpenAI-compatible endpoint, MEMVOUCH_LLM_MODEL, and MEMVOUCH_LLM_KEY if it needs one";

/** The model that the environment names, or another at the same endpoint. Undefined if it names none. */
export function languageModelFromEnvironment(other?: string): LanguageModel | undefined {
  const [url, named, key, reasoningEffort] = ["URL", "MODEL", "KEY", "REASONING_EFFORT"].map(
    (name) => process.env[`MEMVOUCH_LLM_${name}`]?.trim() || undefined,
  );
  const model = other ?? named;
  if (!url && !model) return undefined;
  if (url && model) return endpointLanguageModel({ url, model, key, reasoningEffort });
  throw new MemvouchError("INVALID_INPUT", `MEMVOUCH_LLM_${url ? "MODEL" : "URL"} is not set. ${REMEDY}.`);
}

/** For a command or flag that cannot do without one. */
export function requireLanguageModel(what: string, other?: string): LanguageModel {
  const model = languageModelFromEnvironment(other);
  if (model) return model;
  throw new MemvouchError("INVALID_INPUT", `${what} needs a language model. ${REMEDY}.`);
}
