import type { Query } from "../../domain/query.ts";
import type { Period } from "../../domain/time.ts";
import type { Voice } from "../../indexing/voice.ts";
import { periodsOf, timePhrasesIn } from "../../text/dates/dates.ts";
import { termsOf } from "../../text/terms/terms.ts";
import type { SearchIndex } from "./search-index.ts";
import { type Speaker, voiceTest } from "./speakers.ts";

/** Which terms a text holds is kept in the bits of one integer. A longer query is searched by its rarest. */
const MOST_TERMS = 31;
const MOST_PERIODS = 8;
/** The weight of a term that is not the query's subject, against 1 for one that is. */
const ASIDE = 0.3;
/** A query of fewer terms than this leans on the turns before it. */
const SELF_CONTAINED = 3;
/** Only so much of a long query is read for dates and wording. */
const READ_CHARACTERS = 2000;

/** Words that frame a question. They are rare in what people say, so idf alone would rate them highly. */
const FRAMING = new Set(
  termsOf(`kind type sort many much mention likely tell say remind remember recall previous conversation chat discuss
    talk please help give list suggest recommend thing something way order summary summarize summarise`),
);
export const FIRST_PERSON = /\b(?:i|my|me|we|our)\b/i;
const NAME = /(?<=[\p{L}\p{N},;] ["“'‘(]?)\p{Lu}[\p{L}\p{N}-]*|^\p{Lu}[\p{L}-]*(?=['’]s\b|$)/gu;
const MIXES_LETTERS_AND_DIGITS = /^(?!\d+(?:st|nd|rd|th|am|pm|s)$)(?=.*\d).*[a-z]|^\d{5}/;
const ASKS_ASSISTANT =
  /\b(?:did|had|have) you\b|\byou(?:['’]ve| had| have)? (?:\w+ed|said|told|gave|wrote|made|sent|came up)\b|\byour (?:advice|answer|suggestion|recommendation)|\b(?:previous|last|earlier) (?:chat|conversation)/i;
/** Advice is not looked up, so "which should I take" asks for no name. */
const ASKS_ADVICE = /\b(?:should|shall|could) (?:i|we)\b|\b(?:can|could|would|do) you (?:suggest|recommend)\b/i;
const ANSWER_TYPES = [
  [
    "time",
    /^\W*(?:since )?when\b(?! (?:i|we)\b)|\bhow long\b|\b(?:what|which) (?:date|day|month|year|time)\b|\bhow many (?:day|week|month|year)s/i,
  ],
  ["number", /\bhow (?:many|much|often|old|far)\b/i],
  ["name", /\b(?:where|who|whom|which|names?|called)\b/i],
] as const;

export type AnswerType = (typeof ANSWER_TYPES)[number][0];

export interface QueryTerm {
  readonly term: string;
  /** Its share of the whole query, by rarity. Shares of terms that the scope lacks are lost. */
  readonly weight: number;
  /** An identifier such as `INV-2041` is a name too. */
  readonly role: "word" | "name" | "identifier";
}

/** What a query asks for, read against one scope. */
export interface SearchRequest {
  readonly terms: readonly QueryTerm[];
  /** The terms of every name in it, those that the scope lacks included. */
  readonly names: ReadonlySet<string>;
  readonly speakers: readonly Speaker[];
  /** Whether a voice is the one whose words it is after. */
  readonly expects: (voice: Voice) => boolean;
  readonly periods: readonly Period[];
  readonly answerType: AnswerType | undefined;
  /** Whether it asks what the assistant said, and not about the user. */
  readonly asksAssistant: boolean;
  /** Whether it is about whoever asks or about a speaker. */
  readonly isPersonal: boolean;
}

export function searchRequestOf(index: SearchIndex, query: Query): SearchRequest {
  const opening = query.text.slice(0, READ_CHARACTERS).trim();
  const own = termsOf(query.text);
  const times = timePhrasesIn(opening, { at: query.now, utcOffset: query.utcOffset ?? 0 }).slice(0, MOST_PERIODS);
  const timeTerms = new Set(times.flatMap(({ start, end }) => termsOf(opening.slice(start, end))));
  const capitalised = termsOf(opening.match(NAME)?.join(" ") ?? "");
  const names = new Set([...capitalised, ...own.filter(isIdentifier)].filter((term) => !timeTerms.has(term)));
  const speakers = index.speakers.namedIn(own, names);
  const speakerTerms = new Set(speakers.flatMap((speaker) => speaker.terms));

  const emphasis = new Map<string, number>();
  if (own.length < SELF_CONTAINED) {
    const before = query.recent.slice(-2).map(({ content }) => content.slice(0, READ_CHARACTERS));
    const terms = new Set(termsOf(before.join("\n")));
    for (const term of terms) emphasis.set(term, Math.min(ASIDE, SELF_CONTAINED / terms.size));
  }
  for (const term of own) {
    emphasis.set(term, FRAMING.has(term) || speakerTerms.has(term) || timeTerms.has(term) ? ASIDE : 1);
  }

  const weighted = [...emphasis].map(([term, share]) => ({ term, weight: share * index.idf(term) }));
  const total = weighted.reduce((sum, { weight }) => sum + weight, 0);
  const terms = weighted
    .filter(({ term }) => index.frequency(term) > 0)
    .sort((a, b) => b.weight - a.weight)
    .slice(0, MOST_TERMS)
    .map(({ term, weight }): QueryTerm => {
      const role = !names.has(term) || speakerTerms.has(term) ? "word" : isIdentifier(term) ? "identifier" : "name";
      return { term, weight: weight / total, role };
    });

  const asksAssistant = ASKS_ASSISTANT.test(opening);
  return {
    terms,
    names,
    speakers,
    periods: periodsOf(times),
    answerType: ASKS_ADVICE.test(opening) ? undefined : ANSWER_TYPES.find(([, wording]) => wording.test(opening))?.[0],
    asksAssistant,
    expects: voiceTest(speakers, asksAssistant),
    isPersonal: speakers.length > 0 || FIRST_PERSON.test(opening),
  };
}

function isIdentifier(term: string): boolean {
  return term.length >= 4 && MIXES_LETTERS_AND_DIGITS.test(term);
}
