import type { Memory } from "../../domain/memory.ts";
import { SELF } from "../../domain/proposal.ts";
import { isCommonWord } from "../../text/language/names.ts";
import { wordsOf } from "../../text/language/words.ts";
import { isNameLike, nameAt, type Person, relationOf } from "./person.ts";

export interface Owner extends Person {
  /** Set when a whole message tells of them, so that any of its sentences may qualify any other. */
  readonly told?: true;
}

const SPEAKER = /\b(?:I|[Mm]y|me|[Ww]e|[Oo]ur|[Uu]ser|[Yy]our?)\b/;
const PRONOUN = /\b(?:he|she|his|her|him|they|their)\b/i;
const QUOTATION = /["“][^"“”]{0,300}["”]/g;
const ONE_OF_MINE =
  /^(?:an? (?:\w+ ){0,2}(\w+) of (?:mine|ours)|one of (?:my|our) (?:best |close |old )?(\w+))\b(?! and\b)/i;
/** What the speaker thinks of a band, a firm or a person is the speaker's own. */
const VERDICT =
  /\b(?:is|are|was|were) (?:\w+ ){0,2}(?:my (?:\S+ )?favou?rite|(?:over|under)rated|the (?:best|greatest|worst))\b/i;
/** A plural that opens a rule, as in "Invoices must be paid in a month", is not a person's name. */
const RULE_ON_THINGS =
  /^\p{Lu}\p{Ll}+s (?:must|should|may|can|will) (?:\w+ )?(?:be|go|stay|have|follow|use|include)\b/u;
/** In a message with more units than this, other people are taken for minor characters. */
const SHORT_MESSAGE = 4;

const owners = new WeakMap<Memory, Owner | undefined>();

/** Whose statement a unit is, if not the speaker's own. */
export function ownerOf(memory: Memory, siblings: readonly Memory[]): Owner | undefined {
  if (!owners.has(memory)) {
    const protagonist = protagonistOf(siblings);
    for (const unit of siblings) owners.set(unit, protagonist ?? personIn(unit));
  }
  return owners.get(memory);
}

/** The one person whom a message tells of: it opens with a name, goes on with "he" or "she", and seldom says "I". */
function protagonistOf(units: readonly Memory[]): Owner | undefined {
  const [first, ...rest] = units;
  if (!first || first.decision.trust === "assistant" || SPEAKER.test(first.text)) return undefined;
  if (!rest.some(({ text }) => PRONOUN.test(text))) return undefined;
  const words = wordsOf(first.text);
  const name = nameAt(
    words,
    words.findIndex((word, at) => isNameLike(word) && (at > 0 || !isCommonWord(word.text))),
  );
  const asides = rest.filter(({ text }) => SPEAKER.test(text.replace(QUOTATION, "")));
  const isAlone =
    units.length > SHORT_MESSAGE ||
    rest.every((unit) => personIn(unit)?.name.every((part) => name.includes(part)) ?? true);
  return name.length > 0 && isAlone && asides.length <= rest.length / 4 ? { name, told: true } : undefined;
}

function personIn({ about, text }: Memory): Person | undefined {
  if (about === undefined || about === SELF) return unnamedIn(text);
  const words = wordsOf(about);
  const relation = words.map(relationOf).find((found) => found !== undefined);
  const name = nameAt(words, words.findIndex(isNameLike));
  // "Peanuts make me ill" opens with a capital too.
  const isNamed =
    name.length > 0 && !/\b(?:me|myself|user)\b/i.test(text) && !VERDICT.test(text) && !RULE_ON_THINGS.test(text);
  return relation !== undefined || isNamed ? { name, relation } : undefined;
}

/** "A friend of mine" and "one of my cousins" hold a word for the speaker, but are someone else. */
function unnamedIn(text: string): Person | undefined {
  const [, before, after] = ONE_OF_MINE.exec(text) ?? [];
  const relation = relationOf(wordsOf(before ?? after ?? "")[0]);
  return relation === undefined ? undefined : { name: [], relation };
}
