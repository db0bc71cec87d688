import type { Citation, Evidence } from "../../domain/evidence.ts";
import type { Candidate, Memory } from "../../domain/memory.ts";
import { toDay } from "../../domain/time.ts";
import { areAlike } from "../paraphrase/likeness.ts";
import { contentOf, isNegated, shared, type Wording } from "../paraphrase/wording.ts";
import type { GateContext } from "../verdict.ts";

/** A cited span, and the memories that it overlaps. */
export interface CitedPassage {
  readonly evidence: Evidence;
  readonly text: string;
  readonly memories: readonly Memory[];
}

/** Words that a model adds when it turns speech into a statement. */
const RESTATING = contentOf(`prefers likes loves enjoys dislikes wants needs uses owns named called lives works plans
  person favourite favorite interested avoids`);
const CLAUSE_BREAK = /[.!?;,\n]\s|\b(?:but|and|because|so|though|although)\b/i;
const MONTHS = "january february march april may june july august september october november december".split(" ");

/** What the citations point at, or nothing if one of them points at no text. */
export function passagesOf(cites: readonly Citation[], context: GateContext): CitedPassage[] | undefined {
  const passages: CitedPassage[] = [];
  for (const { evidence: id, span } of cites) {
    const evidence = context.evidence(id);
    if (!evidence || span.start < 0 || span.start >= Math.min(span.end, evidence.content.length)) return undefined;
    const memories = context.memoriesOf(id).filter((unit) => unit.span.start < span.end && span.start < unit.span.end);
    passages.push({ evidence, text: evidence.content.slice(span.start, span.end), memories });
  }
  return passages;
}

/** The terms of a text that its passages do not account for, or nothing if the passages do not support it. */
export function additionsTo(
  passages: readonly CitedPassage[],
  candidate: Candidate,
  wording: Wording,
  floor: number | undefined,
): string[] | undefined {
  const cited = contentOf(passages.map(citedWords).join("\n"));
  const found = shared(wording.terms, cited).length;
  const added = [...wording.terms].filter((term) => !cited.has(term) && !RESTATING.has(term));
  const invents = added.some((term) => wording.names.has(term) || wording.identifiers.has(term));
  if (found === 0 || invents || isReversed(candidate.text, passages)) return undefined;
  const meansTheSame = (): boolean =>
    passages.some(({ memories }) => memories.some((memory) => areAlike(candidate, memory, "same", floor)));
  return added.length * 2 <= found || (added.length <= found && meansTheSame()) ? added : undefined;
}

/** A passage also vouches for who spoke, and for the days that "yesterday" and "today" stand for. */
function citedWords({ evidence, text, memories }: CitedPassage): string {
  const instants = [evidence.at, ...memories.flatMap(({ dates }) => dates.map(({ from }) => from))];
  const days = instants.map((instant) => {
    const day = toDay(instant, evidence.utcOffset);
    return `${day} ${Number(day.slice(8))} ${MONTHS[Number(day.slice(5, 7)) - 1]}`;
  });
  return [text, evidence.name, ...days].join("\n");
}

/** Whether a clause of the text affirms what the closest cited clauses deny, or the reverse. */
function isReversed(text: string, passages: readonly CitedPassage[]): boolean {
  const cited = passages
    .flatMap((passage) => passage.text.split(CLAUSE_BREAK))
    .map((clause) => ({ terms: contentOf(clause), isNegated: isNegated(clause) }));
  return text.split(CLAUSE_BREAK).some((clause) => {
    const terms = [...contentOf(clause)].filter((term) => !RESTATING.has(term));
    const overlaps = cited.map((other) => shared(terms, other.terms).length);
    const most = overlaps.reduce((a, b) => Math.max(a, b));
    return most > 0 && !cited.some((other, i) => overlaps[i] === most && other.isNegated === isNegated(clause));
  });
}
