import type { ModelFiles } from "../hub/model-files.ts";
import { optionalSettings, requiredSettings } from "./settings.ts";

/** One input of a model: token ids, and the segment (0 or 1) that each belongs to. */
export interface Sequence {
  readonly ids: readonly number[];
  readonly segments: readonly number[];
}

export interface Tokenizer {
  /** The text's own tokens, without the model's markers. */
  encode(text: string): number[];
  /** Puts the model's markers around one run of tokens, or a pair. */
  frame(first: readonly number[], second?: readonly number[]): Sequence;
}

interface HubTokenizer {
  encode(text: string, options: { add_special_tokens: boolean }): { ids: number[] };
  token_to_id(token: string): number | undefined;
  post_processor: ((first: string[], second?: string[]) => { tokens: string[]; token_type_ids?: number[] }) | null;
}

const FIRST = "\0first";
const SECOND = "\0second";
const WORD = /[^ \t\n\r]{1,2000}/gu;
const REMEMBERED_WORDS = 50_000;
const REMEMBERED_WORD_LENGTH = 24;

export async function loadTokenizer(files: ModelFiles): Promise<Tokenizer> {
  const definition = await requiredSettings<{ model: { type?: string } }>(files, "tokenizer.json");
  const settings = (await optionalSettings<object>(files, "tokenizer_config.json")) ?? {};
  const library = await import("@huggingface/tokenizers");
  const tokenizer: HubTokenizer = new library.Tokenizer(definition, settings);
  const encode = (text: string): number[] => tokenizer.encode(text, { add_special_tokens: false }).ids;
  return {
    encode: definition.model.type === "WordPiece" ? wordByWord(encode) : encode,
    frame: (first, second) => frame(tokenizer, first, second),
  };
}

/** WordPiece never looks across a space, so each word needs tokenising only once. */
function wordByWord(encode: (text: string) => number[]): (text: string) => number[] {
  const known = new Map<string, number[]>();
  return (text) => {
    const ids: number[] = [];
    for (const [word] of text.matchAll(WORD)) {
      let pieces = known.get(word);
      if (!pieces) {
        pieces = encode(word);
        if (known.size >= REMEMBERED_WORDS) known.clear();
        // The key is a copy: a slice would keep the whole text alive.
        if (word.length <= REMEMBERED_WORD_LENGTH) known.set(structuredClone(word), pieces);
      }
      for (const id of pieces) ids.push(id);
    }
    return ids;
  };
}

/** Runs the model's template over two placeholders, then fills them in. */
function frame(tokenizer: HubTokenizer, first: readonly number[], second?: readonly number[]): Sequence {
  const template = tokenizer.post_processor?.([FIRST], second && [SECOND]) ?? { tokens: [FIRST, SECOND] };
  const ids: number[] = [];
  const segments: number[] = [];
  template.tokens.forEach((slot, position) => {
    const run = slot === FIRST ? first : slot === SECOND ? (second ?? []) : [tokenizer.token_to_id(slot) ?? 0];
    for (const id of run) {
      ids.push(id);
      segments.push(template.token_type_ids?.[position] ?? 0);
    }
  });
  return { ids, segments };
}
