import type { Candidate } from "../../domain/memory.ts";
import { isStatement } from "../../domain/proposal.ts";
import { termsOf } from "../../text/terms/terms.ts";
import type { Draft } from "./reply.ts";

/** A statement that is stored already, with the ids of the units that it rests on. */
export interface Written {
  readonly text: string;
  readonly units: readonly string[];
}

/** Two wordings that share this much of their terms, and rest on the same line, are one statement. */
const SAME_STATEMENT = 0.6;

/**
 * Whether a draft adds anything. One that only rewords a statement which the rules have typed would be served beside
 * it, at twice the tokens, and the verbatim one is the better of the two.
 */
export function addsAnything({ text, kind, sources }: Draft, written: readonly Written[]): boolean {
  const terms = termsOf(text);
  const restates = (unit: Candidate): boolean => {
    const said = new Set(termsOf(unit.text));
    return sources.length === 1 ? areSame(text, unit.text) : terms.every((term) => said.has(term));
  };
  // A model may give a kind to an assertion that the rules called an episode, but may not turn a one-off request into a
  // rule.
  const mayRetype = (unit: Candidate): boolean =>
    kind !== undefined && !isStatement(unit.kind) && unit.mood === "assertion";
  if (sources.some((unit) => !mayRetype(unit) && restates(unit))) return false;
  return !written.some((other) => sources.some(({ id }) => other.units.includes(id)) && areSame(text, other.text));
}

function areSame(text: string, other: string): boolean {
  const [ours, theirs] = [new Set(termsOf(text)), new Set(termsOf(other))];
  const shared = [...ours].filter((term) => theirs.has(term)).length;
  return text === other || (shared > 0 && shared >= SAME_STATEMENT * (ours.size + theirs.size - shared));
}
