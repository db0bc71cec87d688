import type { Message, Role } from "../../../domain/message.ts";
import { termsOf } from "../../../domain/terms.ts";
import type { Appraisal } from "../appraisal.ts";
import { ends, type Request } from "../request.ts";
import { bar, type Ruling } from "../verdict.ts";

const TURNS = 8;
/** A turn holds a detail when it has this share of the terms that the detail adds to the request. */
const HOLDS = 0.5;

/** The request sets the user's habits aside. */
const DEPARTURE =
  /\b(?:for a change|for once|just this once|this time|out(?:side)? of my comfort zone|(?:ignore|forget|never mind|regardless of|unlike|instead of|different from) (?:what i|my) (?:usual|normal|preference|taste)\w*)/i;
/** A turn reports a finding or a fault, which outweighs a habit. */
const FINDING =
  /\b(?:evidence|stud(?:y|ies)|(?:tests?|benchmarks?|results?|reports?|reviews?|data|sources?) (?:show|found|say|suggest)\w*|turns out|warn\w+|recalled|cancell?ed|discontinued|deprecated|closed|sold out|unavailable|fail(?:s|ed|ing)?|broken|unsafe|worse|slower|lacks?|(?:does|is|wo|will)(?: not|n['’]t) (?:support|work|offer|fit|scale|available|compatible)\w*|no longer)\b/i;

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

const DEPARTS = "the user wants something other than the usual";
/** These say that something is liked, not what. */
const LIKING = new Set(termsOf("like love prefer enjoy favourite favorite fan really usually generally user"));

interface Turn {
  readonly role: Role;
  readonly terms: ReadonlySet<string>;
  readonly isFinding: boolean;
}

/** Revises a ruling on guidance in the light of the request's occasion and of the turns before it. */
export function inConversation(request: Request): (ruling: Ruling, unit: Appraisal) => Ruling {
  const recent = request.query.recent.slice(-TURNS).map(({ role, content }) => ({ role, content: ends(content) }));
  const turns = recent.map(toTurn);
  const asked = toTurn({ role: "user", content: request.text });
  const said = [request.text, recent.findLast(({ role }) => role === "user")?.content ?? ""];
  const departs = said.some((text) => DEPARTURE.test(text));
  return (ruling, { hit, profile, owner }) => {
    const { kind, text, entities } = hit.memory;
    if (ruling.influence === "ignore" || owner?.told) return ruling;
    const isWish = profile.stance !== "fact";
    const scope = isWish ? text.match(kind === "constraint" ? STATED_SCOPE : SCOPE)?.join(" ") : undefined;
    if (scope && isForAnotherOccasion(text, scope, said)) return bar("holds for another occasion");
    // A limit or an instruction holds however often it has come up, and whatever has been said against it.
    if (kind === "constraint" || kind === "instruction" || profile.replies) return ruling;

    const names = isWish ? entities.flatMap(termsOf).filter((term) => !owner?.name.includes(term)) : [];
    const detail = profile.terms.filter((term) => !LIKING.has(term) && !asked.terms.has(term));
    const isAgainst = (turn: Turn): boolean => turn.isFinding && holds(turn, names.length > 0 ? names : detail);
    if (isWish && [...turns, asked].some(isAgainst)) return bar("yields to evidence in the conversation");
    if (isWish && departs)
      return ruling.influence === "control" ? { ...ruling, influence: "bound", reason: DEPARTS } : bar(DEPARTS);
    // What decides the answer is needed every time, and so is a fact that the request itself brings up.
    if (ruling.influence === "control" || (!isWish && profile.terms.some((term) => asked.terms.has(term))))
      return ruling;
    const holder = turns.findLast((turn) => holds(turn, detail));
    if (!holder) return ruling;
    return bar(
      holder.role === "assistant" ? "a recent reply has already used it" : "the conversation already holds it",
    );
  };
}

function toTurn({ role, content }: Pick<Message, "role" | "content">): Turn {
  return {
    role,
    terms: new Set(termsOf(content)),
    isFinding: role === "tool" || role === "document" || FINDING.test(content),
  };
}

function holds({ terms }: Turn, detail: readonly string[]): boolean {
  return detail.length > 0 && detail.filter((term) => terms.has(term)).length >= HOLDS * detail.length;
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
