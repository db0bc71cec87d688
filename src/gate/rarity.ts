import { createRequire } from "node:module";
import { contentOf } from "./wording.ts";

type Encoding = typeof import("gpt-tokenizer/encoding/o200k_base");

const require = createRequire(import.meta.url);

/** A tokenizer numbers its tokens roughly by frequency, which makes it a word list that is already installed. */
const COMMON_TOKENS = 60_000;

/** Those of the terms that the text spells with an uncommon word. */
export function uncommonAmong(terms: readonly string[], text: string): string[] {
  if (terms.length === 0) return [];
  const { encode } = require("gpt-tokenizer/encoding/o200k_base") as Encoding;
  const isCommon = (word: string): boolean => {
    const tokens = encode(` ${word.toLowerCase()}`);
    return tokens.length === 1 && tokens.every((token) => token < COMMON_TOKENS);
  };
  const words = text.split(/[^\p{L}\p{N}]+/u).filter((word) => word.length > 3);
  return terms.filter((term) => words.some((word) => contentOf(word).has(term) && !isCommon(word)));
}
