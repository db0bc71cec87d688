import type { Evidence } from "../domain/evidence.ts";
import { isStatement, type Kind, MAKE_BELIEVE, type Proposal, SELF } from "../domain/proposal.ts";
import { periodsOf, timePhrasesIn } from "../text/dates/dates.ts";
import { type Clause, clausesOf } from "../text/language/clauses.ts";
import { wordsOf } from "../text/language/words.ts";
import { Referents } from "./about.ts";
import { sentencesIn } from "./cut/sentences.ts";
import { type Unit, unitsOf } from "./cut/units.ts";
import { entitiesIn } from "./entities.ts";
import { isFiller } from "./filler.ts";
import { mainClause } from "./kind/features.ts";
import { typeOf } from "./kind/kind.ts";
import { pretenceIn } from "./pretence.ts";
import { validTimeOf } from "./validity.ts";

export const RULE_PROPOSER = "rules@1";

interface Reading extends Pick<Proposal, "kind" | "mood" | "about" | "confidence" | "rationale"> {
  readonly main?: Clause;
}

type MutableProposal = { -readonly [Field in keyof Proposal]: Proposal[Field] };

const FILLER: Reading = { kind: "episode", mood: "assertion", confidence: 0.9, rationale: "a pleasantry" };
const SAID: Reading = { kind: "episode", mood: "assertion", confidence: 1, rationale: "the assistant said it" };
const PRETENDED: Reading = { kind: "episode", mood: "hypothesis", confidence: 0.8, rationale: MAKE_BELIEVE };
const PASSAGE: Reading = { kind: "reference", mood: "assertion", confidence: 1, rationale: "a document's passage" };

const RATIONALES: Partial<Record<Kind, string>> = {
  episode: "states nothing lasting",
  fact: "states how things are",
  preference: "states a taste",
  constraint: "states a limit or a refusal",
  instruction: "asks for something from now on",
  procedure: "says how something is done",
};

/** Kinds by how much harm they could do if believed. A passage takes the first that any of its sentences has. */
const BY_FORCE: readonly Kind[] = ["instruction", "procedure", "constraint", "preference", "fact", "episode"];

/** Reads a message with no language model: cuts it into verbatim units and types each. */
export function proposeByRules(evidence: Evidence): Proposal[] {
  const referents = new Referents(evidence.name);
  return framedUnitsOf(evidence).map((unit) => {
    const { span, quoted, pretended } = unit;
    const text = evidence.content.slice(span.start, span.end);
    const isMeant = evidence.authored || evidence.replaces || evidence.key || evidence.channel === "document";
    const filler = !isMeant && isFiller(text);
    const reading = filler ? FILLER : pretended ? PRETENDED : readUnit(evidence, unit, referents);
    const times = timePhrasesIn(text, evidence);
    const kind = evidence.authored?.kind ?? reading.kind;
    const { validFrom, validTo } =
      unit.parts.length === 1 && !evidence.key ? validTimeOf(text, reading.main, times, evidence) : {};
    const proposal: MutableProposal = {
      span,
      kind,
      mood: reading.mood,
      about: evidence.authored?.about ?? reading.about,
      entities: filler ? [] : entitiesIn(text),
      dates: periodsOf(times),
      confidence: reading.confidence,
      rationale: reading.rationale,
    };
    if (validFrom !== undefined) proposal.validFrom = validFrom;
    if (validTo !== undefined && isStatement(kind)) proposal.validTo = validTo;
    if (filler) proposal.filler = true;
    if (quoted) proposal.quoted = true;
    return proposal;
  });
}

function framedUnitsOf(evidence: Evidence): (Unit & { readonly pretended: boolean })[] {
  const { content, channel, survivors } = evidence;
  if (survivors) {
    return survivors.map(({ span, quoted = false, pretended = false }) => {
      const sentences = sentencesIn(content, span);
      return { span, parts: sentences.length > 1 && !evidence.authored ? sentences : [span], quoted, pretended };
    });
  }
  const isPretence = channel === "user" ? pretenceIn(content) : undefined;
  return unitsOf(evidence).map(({ span, parts, quoted }) => {
    return { span, parts, quoted, pretended: !quoted && (isPretence?.(span) ?? false) };
  });
}

export function isPretended({ rationale }: Proposal): boolean {
  return rationale === MAKE_BELIEVE;
}

function readUnit(
  { channel, content, authored, key, pieces }: Evidence,
  { span, parts }: Unit,
  referents: Referents,
): Reading {
  if (channel === "assistant" && !authored) return SAID;
  if ((channel === "document" || (channel === "tool" && key)) && !authored) return PASSAGE;
  // A user's procedure is typed as a whole, since its steps are instructions only together. Otherwise the strongest
  // part decides.
  if (pieces?.some(({ start, end }) => start < span.end && span.start < end) && channel === "user")
    return readSentence(content.slice(span.start, span.end), referents);
  const force = ({ kind, about }: Reading): number => 2 * BY_FORCE.indexOf(kind) + (about === SELF ? 0 : 1);
  return parts
    .map(({ start, end }) => readSentence(content.slice(start, end), referents))
    .reduce((strongest, reading) => (force(reading) < force(strongest) ? reading : strongest));
}

function readSentence(text: string, referents: Referents): Reading {
  const words = wordsOf(text);
  const clauses = clausesOf(words);
  const main = mainClause(clauses);
  const { kind, confidence, mood, ofOther } = typeOf(words, clauses);
  const about = referents.next(words, main, ofOther);
  return {
    kind,
    mood,
    about: about ?? (isStatement(kind) && kind !== "fact" && ofOther < 0.5 ? SELF : undefined),
    confidence: Math.round(confidence * 100) / 100,
    rationale: RATIONALES[kind] ?? "",
    main,
  };
}
