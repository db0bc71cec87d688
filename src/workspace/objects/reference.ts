import { termsOf } from "../../text/terms/terms.ts";

/** Roles that only one thing of a kind has at a time: there is one "usual" mug. */
export const ROLE_TERMS = termsOf("usual favourite");

const SYNONYMS = new Map(
  [
    "usual usually regular everyday daily normal",
    "favourite favorite preferred",
    "gift gave give given present gifted",
    "mother mum mom mummy mommy",
    "father dad daddy",
    "grandmother grandma granny gran nan",
    "grandfather grandpa grandad",
    "grey gray",
    "big large",
    "small little",
  ].flatMap((group) => {
    const terms = termsOf(group);
    return terms.map((term) => [term, terms[0] ?? term] as const);
  }),
);

/** Words of a request to fetch something, which do not describe the thing that is wanted. */
const ERRAND = new Set(
  termsOf(`bring fetch get got grab find hand pass pick take put need want look use see seen saw leave left keep show
    please thanks one thing go come think know remember tell last time now today here`),
);
/**
 * Matches the verb only at the start: "give" is a command in "Give me the mug", and a description in "the mug she gave
 * me".
 */
const OPENING_VERB = /^\W{0,3}(?:please,? )?(?:(?:can|could|would|will) you )?(?:please )?give\b/i;
const EXCLUSION =
  /\b(?:not|isn['’]t|except|other than|instead of|rather than)\b([^,;.!?]{0,200}?)(?=[,;.!?]|\bbut\b|$)/gi;
/** Where the thing is to go, or what for, does not describe it. */
const DESTINATION = /\b(?:to|into|onto) (?:the|my|our|his|her)\b[^,;.!?]{0,200}/gi;

/** How a request points at a thing. */
export interface Reference {
  readonly wanted: ReadonlySet<string>;
  readonly unwanted: ReadonlySet<string>;
  /** Whether it says "my". */
  readonly isOwn: boolean;
}

export function cuesOf(text: string): string[] {
  return termsOf(text).map((term) => SYNONYMS.get(term) ?? term);
}

export function readReference(request: string): Reference {
  const describing = (text: string): Set<string> => new Set(cuesOf(text).filter((term) => !ERRAND.has(term)));
  const excluded = Array.from(request.matchAll(EXCLUSION), ([, phrase]) => phrase).join(" ");
  const rest = request.replace(OPENING_VERB, "").replace(EXCLUSION, " ").replace(DESTINATION, " ");
  return {
    wanted: describing(rest),
    unwanted: describing(excluded),
    isOwn: /\b(?:my|mine)\b(?! \p{L}+['’]s)/iu.test(rest),
  };
}
