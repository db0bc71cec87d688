import { createRequire } from "node:module";

type Encoding = typeof import("gpt-tokenizer/encoding/o200k_base");

// Each vocabulary takes a tenth of a second or more to load, so it is loaded on first use; `import()` would make
// counting asynchronous.
const require = createRequire(import.meta.url);
let o200k: Encoding | undefined;
let cl100k: Encoding | undefined;

/** A string such as "<|endoftext|>" in someone's text is text. */
const AS_TEXT = { disallowedSpecial: new Set<string>() };

/** The length of a text in the o200k encoding. */
export function countTokens(text: string): number {
  if (text === "") return 0;
  o200k ??= require("gpt-tokenizer/encoding/o200k_base") as Encoding;
  return o200k.countTokens(text, AS_TEXT);
}

/**
 * The length of a text in o200k or in cl100k, whichever is greater. Budgets are held to this. A caller that has the
 * o200k count already can pass it.
 */
export function mostTokens(text: string, inO200k: number = countTokens(text)): number {
  cl100k ??= require("gpt-tokenizer/encoding/cl100k_base") as Encoding;
  return Math.max(inO200k, cl100k.countTokens(text, AS_TEXT));
}
