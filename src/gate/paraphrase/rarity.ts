import { inO200k } from "../../text/tokens/count.ts";
import { contentOf } from "./wording.ts";

// A tokenizer numbers its tokens roughly by frequency, which makes it a word list that is already installed.
const COMMONEST_TOKENS = 500;
const ALL_TOKENS = 200_000;
const WORD_BREAK = /[^\p{L}\p{N}]+/u;
const LONGEST_WORD = 40;

/** The rarity from which a word is outside everyday vocabulary. */
export const UNCOMMON = Math.log(60_000 / COMMONEST_TOKENS);

/** How rare a term is as the text spells it, from 0 to 6. */
export function rarityOf(term: string, text: string): number {
  // The longer a number is, the less likely it is to recur by chance.
  if (/^\d+$/.test(term)) return Math.min(6, 2.5 * (term.length - 1));
  const words = text.toLowerCase().split(WORD_BREAK);
  // A term that is no single word of the text, such as an address, is rare as it stands.
  const [word] = [...words.filter((spelt) => spelt[0] === term[0] && contentOf(spelt).has(term)), term];
  const tokens = inO200k(` ${word}`.slice(0, LONGEST_WORD));
  return Math.log(Math.max(1, (tokens.length > 1 ? ALL_TOKENS : Math.max(...tokens)) / COMMONEST_TOKENS));
}
