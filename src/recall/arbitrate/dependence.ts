import type { Link, Memory } from "../../domain/memory.ts";
import { isStatement, SELF } from "../../domain/proposal.ts";
import { inOrderSaid } from "../../domain/revision.ts";
import { type Lookup, memoriesAt } from "../../ports/lookup.ts";
import { clausesOf } from "../../text/language/clauses.ts";
import { senseOf } from "../../text/language/lexicon.ts";
import { wordsOf } from "../../text/language/words.ts";
import { termsOf } from "../../text/terms/terms.ts";
import { cosine } from "../../vectors/embedding.ts";
import type { Validity } from "../hit.ts";

/** A memory that another may rest on, and the test of whether it does once `rival` has unsettled it. */
interface Support {
  readonly source: Memory;
  readonly fate: (rival: Memory) => "falls" | "shaken" | undefined;
}

/** Sentences further apart than this many characters are seldom about the same thing. */
const NEARBY = 400;
const BESIDE = 3;
const SAME_SUBJECT = 0.35;
/** How many replaced homes or jobs a name leads to, among how many of the latest that hold it. */
const MOST_PER_NAME = 4;
const LOOKED_THROUGH = 32;

const POINTS_BACK = /\b(?:it|its|they|them|t?here(?!['’]s| is| are))\b/i;
const HOME_OR_JOB = /\b(?:work|works|job|live|lives|living|based|moved)\b/i;
const COMES_WITH_IT =
  /\b(?:commut|office|desk|team|boss|manager|colleague|salary|badge|shift|flat|apartment|rent|landlord|neighbo|address|gym)/i;
const MOTIVE =
  /\b(?:motivated|values?|believes?|wants?|seeks?|appreciates?|desires?|feels?|hopes?|aims?|concerned|inspired)\b/i;

/**
 * Carries a revision over to what was derived from the revised statement. It is worked out when asked and not stored,
 * so it does not matter which of them arrived first.
 */
export class Dependence {
  readonly #lookup: Lookup;
  readonly #linksOf: (id: string) => readonly Link[];

  constructor(lookup: Lookup, linksOf: (id: string) => readonly Link[]) {
    this.#lookup = lookup;
    this.#linksOf = linksOf;
  }

  /** A memory's own validity, lowered if what it rests on was replaced or disputed. */
  revise(
    memory: Memory,
    own: Validity,
    validityOf: (source: Memory) => Validity,
    admits: (rival: Memory) => boolean,
  ): Validity {
    const shakenBy = new Set(own.disputedBy);
    for (const { source, fate } of this.#supportsOf(memory, validityOf)) {
      const { supersededBy, validTo, disputedBy } = validityOf(source);
      const rival = supersededBy ?? disputedBy.find((other) => inOrderSaid(source, other) < 0);
      if (!rival || rival.evidence.id === memory.evidence.id) continue;
      const outcome = own.occurrences.some((said) => said !== memory && inOrderSaid(said, rival) > 0)
        ? undefined
        : fate(rival);
      if (outcome === "falls" && supersededBy)
        return { ...own, status: "superseded", supersededBy, validTo, disputedBy: [] };
      if (outcome && admits(rival)) shakenBy.add(rival);
    }
    return shakenBy.size > own.disputedBy.length ? { ...own, status: "disputed", disputedBy: [...shakenBy] } : own;
  }

  #supportsOf(memory: Memory, validityOf: (source: Memory) => Validity): Support[] {
    const { evidence, kind } = memory;
    if (kind === "reference") return [];
    if (evidence.authored) return this.#cited(memory, validityOf);
    if (evidence.channel === "assistant") {
      const answered = this.#revisedAmong(this.#unitsAt(evidence.seq - 1)).slice(-BESIDE);
      return answered.map((source) => ({
        source,
        fate: (rival) => (echoes(memory, source, rival) ? "falls" : undefined),
      }));
    }
    const units = this.#unitsAt(evidence.seq);
    const at = units.indexOf(memory);
    const beside = this.#revisedAmong(units.slice(Math.max(0, at - BESIDE), at + BESIDE + 1)).filter(
      (source) => source.text !== memory.text && Math.abs(source.span.start - memory.span.start) <= NEARBY,
    );
    return [
      ...beside.map((source): Support => ({ source, fate: (rival) => fateBeside(memory, source, rival) })),
      ...this.#namesakes(memory),
    ];
  }

  #unitsAt(seq: number): readonly Memory[] {
    const units = this.#lookup.memoriesAt(seq);
    const promoted = (): Memory[] => units.filter(({ decision }) => decision.outcome === "promoted");
    return units.length > BESIDE ? this.#lookup.memo(`promoted ${seq}`, promoted) : promoted();
  }

  #revisedAmong(units: readonly Memory[]): Memory[] {
    return units.filter(({ id }) =>
      this.#linksOf(id).some(({ relation, older }) => older === id || relation === "repeats"),
    );
  }

  /** A memory that a model wrote is superseded when all that it cites is, and is disputed when only some is. */
  #cited(memory: Memory, validityOf: (source: Memory) => Validity): Support[] {
    const cited = (memory.evidence.authored?.cites ?? []).flatMap(({ evidence, span }) =>
      this.#unitsAt(this.#lookup.record(evidence)?.seq ?? 0).filter(
        (unit) => unit !== memory && unit.span.start < span.end && span.start < unit.span.end,
      ),
    );
    const used = cited.filter((source) => sharedTerms(memory, source) > 0);
    const sources = used.length > 0 ? used : cited;
    const fate = (rival: Memory): "falls" | "shaken" | undefined =>
      cited.includes(rival)
        ? undefined
        : sources.every((source) => validityOf(source).status === "superseded")
          ? "falls"
          : "shaken";
    return sources.map((source) => ({ source, fate }));
  }

  /** "My commute to Norvik takes an hour" rests on "I work at Norvik". */
  #namesakes(memory: Memory): Support[] {
    if (memory.about !== SELF || memory.entities.length === 0 || !COMES_WITH_IT.test(memory.text)) return [];
    const isReplaced = ({ id }: Memory): boolean =>
      this.#linksOf(id).some(({ relation, older }) => relation === "replaces" && older === id);
    const fate = (rival: Memory): "shaken" | undefined =>
      inOrderSaid(memory, rival) < 0 && isPresent(memory) ? "shaken" : undefined;
    return memory.entities
      .flatMap((name) =>
        memoriesAt(this.#lookup, this.#lookup.list("circumstance", name).latest(LOOKED_THROUGH))
          .filter(isReplaced)
          .slice(-MOST_PER_NAME),
      )
      .filter((source) => source !== memory && source.evidence.name === memory.evidence.name)
      .map((source) => ({ source, fate }));
  }
}

/** The names in a statement about the subject's home or job. */
export function circumstancesIn({ about, text, entities }: Memory): readonly string[] {
  return about === SELF && entities.length > 0 && HOME_OR_JOB.test(text) ? entities : [];
}

function contentTerms({ text }: Memory): string[] {
  const words = wordsOf(text).filter(
    (word) => word.text !== "user" && !/liking|fondness|shunning/.test(senseOf(word.text) ?? ""),
  );
  return [...new Set(words.flatMap((word) => termsOf(word.text)))];
}

function sharedTerms(a: Memory, b: Memory): number {
  const terms = new Set(contentTerms(b));
  return contentTerms(a).filter((term) => terms.has(term)).length;
}

function isPresent({ text, mood }: Memory): boolean {
  return mood === "assertion" && clausesOf(wordsOf(text))[0]?.tense !== "past";
}

/** Whether a short reply says the replaced statement back: "Noted, oat milk and no sugar." */
function echoes(reply: Memory, source: Memory, rival: Memory): boolean {
  const [said, kept] = [contentTerms(reply), contentTerms(rival)];
  const value = contentTerms(source).filter((term) => !kept.includes(term));
  const echoed = value.filter((term) => said.includes(term)).length;
  return (
    source.evidence.key === undefined &&
    reply.evidence.session === source.evidence.session &&
    reply.evidence.content.length <= NEARBY &&
    echoed > 0 &&
    echoed >= value.length / 2
  );
}

/** What becomes of a sentence when another of its message is revised. */
function fateBeside(memory: Memory, source: Memory, rival: Memory): "falls" | "shaken" | undefined {
  if (memory.kind === "constraint" || memory.kind === "instruction") return undefined;
  if (memory.about !== undefined && memory.about !== source.about && !source.entities.includes(memory.about))
    return undefined;
  const terms = contentTerms(memory);
  if (isPresent(memory)) {
    const follows = memory.span.start >= source.span.end && memory.span.start - source.span.end <= 6;
    if (
      follows &&
      POINTS_BACK.test(memory.text) &&
      (terms.length <= 3 || !isStatement(memory.kind)) &&
      memory.dates.length === 0
    )
      return "falls";
    if (source.entities.some((name) => memory.entities.includes(name) && !/\bfrom\b/.test(memory.text)))
      return isStatement(memory.kind) ? "shaken" : "falls";
  }
  // A short taste beside another is a second taste. A long one on the same subject, or a motive, spells the first out.
  if (source.kind !== "preference" && rival.kind !== "preference") return undefined;
  if (terms.length <= 2 || memory.mood === "question" || memory.mood === "request") return undefined;
  if (MOTIVE.test(memory.text)) return "shaken";
  const closeness = Math.max(closenessOf(memory, source), closenessOf(memory, rival));
  const shared = sharedTerms(memory, source) + sharedTerms(memory, rival);
  if (memory.kind === "preference") return shared > 0 || closeness >= SAME_SUBJECT ? "shaken" : undefined;
  return shared > 1 && isPresent(memory) ? "shaken" : undefined;
}

function closenessOf({ embedding: a }: Memory, { embedding: b }: Memory): number {
  return a && b && a.length === b.length ? cosine(a, b) : 0;
}
