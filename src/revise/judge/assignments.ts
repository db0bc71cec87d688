import type { Assignment, Filler } from "../read/statement.ts";
import { isSubset } from "../read/topic.ts";
import { conceptsOf } from "../read/vocabulary.ts";
import { type Verdict, verdict } from "./verdict.ts";

/** A second friend in Paris or a second language leaves the first. */
const ADDS_UP = /^(?:have|own|know|speak|learn|visit|collect|read|watch|follow|need)$/;
const OWNED = conceptsOf("phone car old");
/** These can give a thing another name, where moving it only gives it another place. */
const REPLACES = /^(?:change|switch|swap|rename|upgrade|downgrade|update|reset|set|migrate|reassign)$/;
/** How many more terms the earlier wording may have, and still be surely about the same thing. */
const MOST_LEFT_OUT = 2;

/**
 * Whether a later clause gives another value to what an earlier one set: it names nothing that the earlier does not,
 * but for one value, and that is of the same sort as one which it leaves out.
 */
export function judgeAssignments(older: Assignment, newer: Assignment): Verdict | undefined {
  if (newer.additive || older.additive) return undefined;
  // Whoever says "Postgres" has said "database".
  const sorts = older.fillers.flatMap(({ family, kind }) => (family === "name" && kind ? conceptsOf(kind) : []));
  const said = [...termsOf(older), ...sorts];
  const fresh = newer.fillers.filter(({ terms }) => !isSubset(terms, said));
  const next = fresh.find(({ family }) => family === "name") ?? fresh[0];
  if (next?.label && isRelabelled(older, newer, next)) return verdict(older, newer, true, "a changed number or date");
  if (!next || !isOneValue(fresh, newer) || !isSubset([...newer.terms, ...newer.act], said)) return undefined;
  const told = termsOf(newer);
  const dropped = older.fillers.filter(({ terms }) => !isSubset(terms, told));
  const rivals = dropped.filter((was) => fresh.some((is) => compete(was, is, older, newer)));
  const was = rivals.find(({ family }) => family === next.family) ?? rivals[0];
  if (!was || !isSubset(older.people, told)) return undefined;

  const named = was.family === "name" || was.family === "option";
  const alike = named && was.kind !== undefined && was.kind === next.kind;
  const kept = newer.fillers.filter((filler) => !fresh.includes(filler)).flatMap(({ terms }) => terms);
  const shared = [...newer.terms, ...kept].filter(
    (term) => !(older.people.includes(term) && newer.people.includes(term)),
  );
  const leftOut = [
    ...older.terms.filter((term) => !told.includes(term)),
    ...dropped.filter((filler) => filler.family === "name" && !rivals.includes(filler)),
  ].length;
  const sameHead =
    isSubset(older.heads, told) ||
    newer.heads.includes(was.label ?? "") ||
    shared.some((term) => term === "deadline" || term === "budget");
  const finding = named || was.family === "code" ? "a new value" : "a changed number or date";
  // Retiring "Python 3.9 and Node 18" for one of them would lose the other.
  const whole = rivals.filter(({ family }) => family === was.family).length === 1;
  const single = alike && /^(?:car|phone)$/.test(was.kind ?? "") && isSubset(older.terms, OWNED);
  if (named && !single && (ADDS_UP.test(newer.verb) || /^(?:know|speak)$/.test(older.verb))) return undefined;

  if (shared.length === 0) {
    // "I'm now on 20 mg" does not say of what.
    if (newer.changed && isDose(was) && was.kind === next.kind) return verdict(older, newer, false, finding);
    // "We switched to Teams" does not say for what, but Slack is known to do the same job.
    const swapped =
      alike &&
      next.family === "name" &&
      newer.changed &&
      (next.via === "to" || single || newer.verb === "use" || (newer.verb === "be" && next.via === "on"));
    const sure = whole && (sameHead || isSubset(older.heads, sorts));
    return swapped && leftOut <= MOST_LEFT_OUT + 1 ? verdict(older, newer, sure, finding) : undefined;
  }
  if (!sameHead && !(alike && isSubset(shared, sorts))) return undefined;
  if (!sameHead) return verdict(older, newer, false, finding);
  if (!newer.changed)
    return leftOut === 0 && next.holder && older.verb === "be" ? verdict(older, newer, false, finding) : undefined;
  // "The demo moved" may shorten what it names. "I get the kids up at 7" shortens nothing: it is another errand.
  const room = newer.heads.length > 0 || next.via === "to" ? MOST_LEFT_OUT : Number(alike);
  return leftOut <= room ? verdict(older, newer, whole, finding) : undefined;
}

/** "Port 8080" and "Python 3.9" say what they are numbers of, so one wording may leave out what has them. */
function isRelabelled(older: Assignment, newer: Assignment, next: Filler): boolean {
  const numbers = older.fillers.filter(({ family }) => family === "number");
  const [was] = numbers;
  if (!was || numbers.length > 1 || was.label !== next.label || !newer.changed) return false;
  const isBare = ({ terms, act }: Assignment): boolean => terms.length + act.length === 0;
  const versioned = older.fillers.some(({ family, terms }) => family === "name" && terms.includes(was.label ?? ""));
  return older.people.length === 0 && ((isBare(older) && next.via === "to") || (isBare(newer) && versioned));
}

export function isDose({ family, kind }: Filler): boolean {
  return family === "number" && /^(?:mg|mcg|ml)$/.test(kind ?? "");
}

export function termsOf({ terms, act, fillers }: Assignment): string[] {
  return [...terms, ...act, ...fillers.flatMap((filler) => filler.terms)];
}

/** With two new values, one of them may be what tells this thing from the other: "my call with Luis is at 4". */
function isOneValue(fresh: readonly Filler[], { fillers }: Assignment): boolean {
  const isTime = ({ family }: Filler): boolean => family === "day" || family === "clock";
  return fresh.length === 1 || fresh.every(isTime) || fillers.every(({ via }) => via === "to");
}

function compete(was: Filler, is: Filler, older: Assignment, newer: Assignment): boolean {
  if (was.kind && is.kind) return was.kind === is.kind && (is.family !== "option" || fitsRole(was, is, older, newer));
  if (was.family !== is.family) return was.family === "clock" && is.family === "number" && is.via === "to" && !is.kind;
  return was.family !== "name" || fitsRole(was, is, older, newer);
}

/** Whether two names play one part. Who maintains a thing, where it is and what it is called are three. */
function fitsRole(was: Filler, is: Filler, older: Assignment, newer: Assignment): boolean {
  if (was.via === is.via) return true;
  if (was.holder || is.holder) return was.via === "by" || is.via === "by";
  if (older.verb === "use" || newer.verb === "use") return was.via !== "for" && is.via !== "for";
  if (is.via !== "to") return /^(?:on|in|at) (?:on|in|at)$/.test(`${was.via} ${is.via}`) && was.kind === is.kind;
  return was.via
    ? !/^(?:by|for|from|about)$/.test(was.via) && (was.via !== "with" || newer.verb === "switch")
    : REPLACES.test(newer.verb);
}
