import { termsOf } from "../../text/terms/terms.ts";

/** What a text says, reduced to what survives a retelling. */
export interface Wording {
  readonly terms: ReadonlySet<string>;
  /** The terms of its capitalised names and its figures. */
  readonly names: ReadonlySet<string>;
  /** The terms of its addresses, codes and long numbers, which do not recur by chance. */
  readonly identifiers: ReadonlySet<string>;
}

/** Words that report or frame a statement and are no part of it. */
const FRAMING = new Set(
  termsOf(`user assistant noted remember recall mention say tell told ok okay sure yes right understood got know keep mind
    earlier previously already still really currently please thanks reminder course summary according www http https com`),
);
const NAME = /(?<![.!?:\n]\s|^)\b\p{Lu}[\p{L}\d]+|\d+/gu;
const IDENTIFIER = /[a-z\d][\w@.-]{4,200}/gi;
const IS_IDENTIFIER = /@|[a-z]{3}\.[a-z]{2}|[a-z]-?\d\d|\d{5}|\d{3}-\d{3}/i;

export function contentOf(text: string): Set<string> {
  return new Set(termsOf(text).filter((term) => !FRAMING.has(term)));
}

export function wordingOf(text: string): Wording {
  const identifiers = (text.match(IDENTIFIER) ?? []).filter((token) => IS_IDENTIFIER.test(token));
  return {
    terms: contentOf(text),
    names: contentOf((text.match(NAME) ?? []).join(" ")),
    // An identifier's last term is the whole of it.
    identifiers: new Set(identifiers.flatMap((token) => termsOf(token).slice(-1))),
  };
}

export function shared(terms: Iterable<string>, others: ReadonlySet<string>): string[] {
  return [...terms].filter((term) => others.has(term));
}

const NEGATION = /\b(?:not|no|never|cannot|without|neither|stopped|quit|dislikes?|hates?|avoids?)\b|n['’]t\b/i;

export function isNegated(text: string): boolean {
  return NEGATION.test(text);
}
