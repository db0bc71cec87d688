import { senseOf } from "../../domain/language/lexicon.ts";
import { phraseOf, type Word } from "../../domain/language/words.ts";
import type { Candidate } from "../../domain/memory.ts";
import { SELF } from "../../domain/proposal.ts";
import type { Claim, Leaning } from "./statement.ts";
import { contentOf, type Topic, termsIn } from "./topic.ts";
import { conceptSet } from "./vocabulary.ts";

/** Words that go with any taste. */
const GENERAL =
  conceptSet(`experience activity focus involve engage offer provide create feel sense approach personal people time make use
  allow help find desire want seek based related various different especially particular believe consider strong`);
const RANKS =
  /\b(?:prefer\w*|prioriti[sz]\w+|favou?rs?|only|solely|exclusively|strictly|purely|specifically|instead)\b/;
const OCCASION =
  /\b(?:when|whenever|if|during|sometimes|(?:for|on|in|at) (?:the )?(?:\w+ ){0,2}(?:\w*days?|weekends?|mornings?|evenings?|nights?|occasions?|summer|winter|breakfast|lunch|dinner|everyday))\b/;

/** Outlines a taste. Where no clause could be read as one, the classifier's word for it is taken. */
export function leaningOf(
  { kind, mood, about }: Candidate,
  words: readonly Word[],
  claims: readonly Claim[],
): Leaning | undefined {
  const tastes = claims.filter(
    ({ relation, aside, verb }) => (relation === "taste" || senseOf(verb) === "shunning") && !aside,
  );
  const [first] = tastes;
  const phrase = phraseOf(words);
  const noted =
    (kind === "preference" || /^(?:the )?(?:user )?(?:believes|thinks|feels)\b/.test(phrase)) &&
    mood === "assertion" &&
    (about ?? SELF) === SELF;
  if ((!first && !noted) || words.at(-1)?.text === "?") return undefined;
  const related = first ? claims.filter((claim) => tastes.includes(claim) || (claim.changed && !claim.holds)) : [];
  const side = (likes: boolean): Topic[] =>
    related
      .filter(
        ({ holds, relation, verb }) => (holds && (relation === "taste" || senseOf(verb) !== "shunning")) === likes,
      )
      .map(({ topic }) => topic);
  const telling = (terms: readonly string[]): string[] =>
    terms.filter((term) => !GENERAL.has(term) && senseOf(term) !== "liking");
  const liked = new Set(telling(first ? side(true).flatMap(termsIn) : words.flatMap(contentOf)));
  return {
    clause: 0,
    owner: first?.owner ?? {},
    changed: related.some(({ changed }) => changed) || (!first && /\b(?:now|no longer|anymore)\b/.test(phrase)),
    hedged: true,
    additive: first?.additive ?? false,
    aside: false,
    liked,
    disliked: new Set(telling(side(false).flatMap(termsIn)).filter((term) => !liked.has(term))),
    faults: new Set(side(false).flatMap(faultsIn)),
    ranks: RANKS.test(phrase),
    occasional: OCCASION.test(phrase),
  };
}

function faultsIn({ activity, core, scope }: Topic): readonly string[] {
  if (core.length > 1) return core.slice(0, -1);
  return scope.length > 0 ? scope : core.length > 0 ? core : [activity ?? ""];
}
