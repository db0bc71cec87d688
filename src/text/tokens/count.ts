import { encoding } from "./encoding.ts";

export const inO200k = encoding("o200k_base");
const inCl100k = encoding("cl100k_base");

/** The length of a text in the o200k encoding. */
export function countTokens(text: string): number {
  return inO200k(text).length;
}

/**
 * The length of a text in o200k or in cl100k, whichever is greater. Budgets are held to this. A caller that has the
 * o200k count already can pass it.
 */
export function mostTokens(text: string, counted: number = countTokens(text)): number {
  return Math.max(counted, inCl100k(text).length);
}
