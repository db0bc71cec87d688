import { LIMITS } from "../../domain/limits.ts";
import { isFirstHand, type Memory } from "../../domain/memory.ts";
import { type Kind, SELF } from "../../domain/proposal.ts";
import { inOrderSaid } from "../../domain/revision.ts";
import { likeliest } from "../../learning/classifier.ts";
import { FIRST_HAND, memoriesAt, RULES, STATED, TAG } from "../../ports/lookup.ts";
import { sharedByRepeats, type Viewpoint } from "../arbitrate/timeline.ts";
import type { ContextEntry, ContextSection } from "../compile/compile.ts";
import { SECTIONS } from "../compile/sections.ts";
import { STATEMENTS } from "../examples/format.ts";
import type { ArbitratedHit } from "../hit.ts";
import type { Interpreter } from "../interpretation.ts";
import type { RecallIndex } from "../recall-index.ts";

/** Each is oldest first. A new memory thus leaves the text before it as it was, which prompt caches reward. */
const PARTS = {
  rules: { heading: "Rules and limits. Follow those that apply:", order: "oldest first" },
  disputed: {
    heading: "These may no longer all hold. The newer comes last; keep to any limit that is in doubt:",
    order: "oldest first",
  },
  facts: { heading: "What holds now:", order: "oldest first" },
  tastes: { heading: "Tastes. Let them shape details where they fit:", order: "oldest first" },
  secondHand: { ...SECTIONS.secondHand, order: "oldest first" },
} as const satisfies Record<string, ContextSection>;

export const PROFILE_SECTIONS = Object.values(PARTS);

/** The kinds that a profile holds, in the order in which its budget is spent. */
const BY_NEED: readonly Kind[] = ["constraint", "instruction", "fact", "preference", "procedure"];

/** What a bare reply is, once it is read with its question. A "yes" makes no instruction. */
const KINDS_OF_REPLY: Partial<Record<string, Kind>> = {
  health: "constraint",
  limit: "constraint",
  aversion: "preference",
  liking: "preference",
  fact: "fact",
};

export interface ProfileSource {
  readonly index: RecallIndex;
  readonly view: Viewpoint;
  readonly interpreter: Interpreter;
  readonly pinned: readonly Memory[];
}

/** What holds now about a subject. Pinned memories come first, then limits of health, and then each kind in turn. */
export async function profileOf(source: ProfileSource): Promise<ContextEntry[]> {
  const { lookup, search } = source.index;
  const { units } = search;
  const mayLast = (at: number): boolean =>
    units.has(at, FIRST_HAND)
      ? units.has(at, STATED) || search.followsQuestion(units.seq(at))
      : units.has(at, TAG.keyed);
  const places = units.latest(LIMITS.overviewMemories, (at) => mayLast(at) && search.mayHold(at, source.view.mayAdmit));
  const rules = units.latest(
    LIMITS.overviewMemories,
    (at) => units.has(at, RULES) && mayLast(at) && search.mayHold(at, source.view.mayAdmit),
  );
  return lookup.read(() => profileAmong(memoriesAt(lookup, new Set([...rules, ...places])), source));
}

function profileAmong(
  memories: readonly Memory[],
  { index, view, interpreter, pinned }: ProfileSource,
): ContextEntry[] {
  const entries = new Map<Memory, ContextEntry & { readonly rank: number }>();
  const validityOf = sharedByRepeats((memory) => index.timeline.validity(memory, view), view);
  for (const said of new Set([...pinned, ...memories])) {
    const isPinned = pinned.includes(said);
    const kind = lastingKindOf(said, interpreter) ?? (isPinned ? said.kind : undefined);
    if (!kind || !view.admits(said)) continue;
    const validity = validityOf(said);
    // The first time that it was said stands for all, so that saying it again changes no line unless that adds an exception.
    const [first] = validity.occurrences;
    if (validity.status === "superseded" || entries.has(first)) continue;
    const isRule = kind === "constraint" || kind === "instruction";
    const memory = (isRule && interpreter.qualifiedSaying(validity.occurrences)) || first;
    const hit = { memory, validity, score: 1, signals: {} };
    const isVital = kind === "constraint" && memory.decision.classifications?.includes("health");
    const rank = isPinned ? -2 : isVital ? -1 : 2 * BY_NEED.indexOf(kind) + Number(memory.about !== SELF);
    const entry = { ...placed(hit, kind), question: interpreter.questionOf(memory), rank };
    const exceptions = entry.influence === "control" ? interpreter.qualifiersOf(memory) : [];
    entries.set(first, { ...entry, exceptions });
    for (const exception of exceptions) {
      const own = { ...hit, memory: exception, validity: validityOf(exception) };
      if (own.validity.status !== "superseded") entries.set(exception, { ...entry, hit: own, question: undefined });
    }
  }
  return [...entries.values()].sort((a, b) => a.rank - b.rank || inOrderSaid(b.hit.memory, a.hit.memory));
}

export function belongsInProfile(memory: Memory): boolean {
  return isFirstHand(memory) && BY_NEED.includes(memory.kind);
}

function lastingKindOf(memory: Memory, interpreter: Interpreter): Kind | undefined {
  // A record with a key is how things stand, by the word of a trusted system.
  if (!isFirstHand(memory)) return memory.evidence.key === undefined ? undefined : "fact";
  if (interpreter.questionOf(memory))
    return KINDS_OF_REPLY[likeliest(STATEMENTS.labels, interpreter.of(memory).traits)];
  return belongsInProfile(memory) ? memory.kind : undefined;
}

function placed(hit: ArbitratedHit, kind: Kind): ContextEntry {
  const under = (section: ContextSection, influence: ContextEntry["influence"] = "bound"): ContextEntry => ({
    hit,
    section,
    influence,
  });
  if (!isFirstHand(hit.memory)) return under(PARTS.secondHand);
  if (hit.validity.status === "disputed") return under(PARTS.disputed, kind === "constraint" ? "control" : "bound");
  if (kind === "constraint" || kind === "instruction") return under(PARTS.rules, "control");
  return under(kind === "preference" ? PARTS.tastes : PARTS.facts);
}
