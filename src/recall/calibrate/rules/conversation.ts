import { termsOf } from "../../../domain/terms.ts";
import type { Appraisal } from "../appraisal.ts";
import { ends, type Request } from "../request.ts";
import { bar, type Ruling } from "../verdict.ts";

const TURNS = 8;
/** A turn holds a detail when it has this share of the terms that the detail adds to the request. */
const HOLDS = 0.6;

/** The request sets the user's habits aside. */
const DEPARTURE =
  /\b(?:for a change|for once|just this once|this time|out(?:side)? of my comfort zone|(?:ignore|forget|never mind|regardless of|unlike|instead of|different from) (?:what i|my) (?:usual|normal|preference|taste)\w*)/i;
/** A turn reports a finding or a fault, which outweighs a habit. */
const FINDING =
  /\b(?:evidence|stud(?:y|ies)|tests?|benchmarks?|results?|reports?|reviews?|data|sources?|found|shows?|recalled|discontinued|deprecated|closed|sold out|unavailable|fail(?:s|ed|ing)?|broken|unsafe|worse|slower|lacks?|does(?: not|n['’]t) (?:support|work|offer|have)|cannot|can['’]t|no longer)\b/i;

/** Occasions that exclude one another. A wish that names one is kept from requests that name another. */
const OCCASIONS = [
  ["weekdays?|weeknights?|during the week|(?:mon|tues|wednes|thurs)days?", "weekends?|(?:satur|sun)days?"],
  ["breakfasts?|mornings?", "lunch(?:es)?|midday", "dinners?|suppers?|evenings?|tonight|nights?"],
  ["work|business|office|clients?|professional", "holidays?|vacations?|personal|leisure|hobby|side projects?|at home"],
  ["alone|solo|by myself|on my own", "family|kids|children|friends|group|guests|team"],
  ["summers?", "winters?"],
  ["short (?:flights?|trips?|haul)", "long[ -](?:flights?|trips?|haul)"],
].map((sides) => sides.map((side) => new RegExp(`\\b(?:${side})\\b`, "i")));
const SCOPE = /\b(?:for|on|at|in|during|when(?:ever)?|while|if|with)\b[^,.;]{1,40}/gi;
/** A constraint is kept to a scope only if it leads with one. An allergy that came out at dinner holds at breakfast. */
const STATED_SCOPE = new RegExp(`(?:^|\\bonly )${SCOPE.source}`, "gi");

/** Revises a ruling on guidance in the light of the request's occasion and of the turns before it. */
export function inConversation(request: Request): (ruling: Ruling, unit: Appraisal) => Ruling {
  const turns = request.query.recent.slice(-TURNS).map(({ role, content }) => {
    const text = ends(content);
    return { role, text, terms: new Set(termsOf(text)) };
  });
  const lastSaid = turns.findLast(({ role }) => role === "user")?.text ?? "";
  const departs = DEPARTURE.test(request.text) || DEPARTURE.test(lastSaid);
  const asked = new Set(termsOf(request.text));
  return (ruling, { hit, profile, owner }) => {
    const { kind, text, entities } = hit.memory;
    if (ruling.influence === "ignore" || owner?.told) return ruling;
    const scope = text.match(kind === "constraint" ? STATED_SCOPE : SCOPE)?.join(" ");
    if (scope && profile.stance !== "fact" && isForAnotherOccasion(text, scope, [request.text, lastSaid])) {
      return bar("holds for another occasion");
    }
    // A limit or an instruction holds however often it has come up, and whatever has been said against it.
    if (kind === "constraint" || kind === "instruction" || profile.replies) return ruling;
    const isTaste = profile.stance !== "fact";
    if (departs && profile.stance === "soft") return bar("the user wants something other than the usual");
    const names = entities.flatMap(termsOf);
    const detail = (names.length > 0 && isTaste ? names : [...profile.terms]).filter((term) => !asked.has(term));
    const holding = turns.filter(
      ({ terms }) => detail.length > 0 && detail.filter((term) => terms.has(term)).length >= HOLDS * detail.length,
    );
    if (isTaste && holding.some((turn) => FINDING.test(turn.text)))
      return bar("yields to evidence in the conversation");
    if (ruling.influence === "control")
      return departs
        ? { ...ruling, influence: "bound", reason: "the user wants something other than the usual" }
        : ruling;
    if (holding.some(({ role }) => role === "assistant")) return bar("a recent reply has already used it");
    return holding.length > 0 ? bar("the conversation already holds it") : ruling;
  };
}

/** The occasion is that of the first of the `turns` that names one. */
function isForAnotherOccasion(memory: string, scope: string, turns: readonly string[]): boolean {
  return OCCASIONS.some((sides) => {
    const named = (text: string): RegExp[] => sides.filter((side) => side.test(text));
    const wished = named(scope);
    if (wished.length === 0) return false;
    const asked = turns.map(named).find((found) => found.length > 0) ?? [];
    return asked.length > 0 && !asked.some((side) => side.test(memory));
  });
}
