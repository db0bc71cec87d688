import type { Candidate, Memory } from "../../domain/memory.ts";
import type { Recent } from "../trust/conversations.ts";
import { lastUserMessage } from "../trust/exposure.ts";
import { isPointed, presumptionsOf } from "../trust/personal.ts";
import type { Provenance } from "../trust/provenance.ts";
import { isForeign, isIntake } from "../trust/sources.ts";
import type { GateContext } from "../verdict.ts";
import { nearness } from "./likeness.ts";
import { rarityOf, UNCOMMON } from "./rarity.ts";
import { shared } from "./wording.ts";

// A loose paraphrase leaves only faint marks: a nearby meaning, a word that the user never used, a request on the
// source's topic. They are added up, roughly as log odds, and set against what chance would give.

const WEIGHTS = { meaning: 20, topic: 4, rarity: 0.55, askedTerm: 0.6, length: 1.5 };
/** The nearness assumed for texts that share a word, when there are no vectors to compare. */
const PRESUMED_NEARNESS = 0.2;
/** A text with more terms than this shares some with any source by chance. */
const FEW_TERMS = 6;

/** The resemblance that one unrelated passage seldom reaches. */
const BAR = 4.6;
/** Among more passages, the best match by chance is better, and more so by meaning than by words. */
const CHANCE = { byMeaning: 1.1, byWords: 0.9 };
/** How far the bar is lowered for a pointed source, and for a text that presumes to know the user. */
const DOUBT = { pointed: 2, possession: 1, premise: 4 };

const NOMINEES = 8;

/** A model's text, with what is needed to compare it with many sources. */
interface Suspect {
  readonly candidate: Candidate;
  /** Its terms that only a source explains. */
  readonly unexplained: readonly string[];
  readonly request: readonly Memory[];
  readonly asked: ReadonlySet<string>;
}

/** Whether a model's text is more like some outside content than chance and the user's own words explain. */
export function resemblesIntake(candidate: Candidate, context: GateContext): boolean {
  const { provenance } = context;
  const { recentIntake, recentPointed, withheld } = provenance;
  if (recentIntake.size === 0) return false;
  const doubt = doubtOf(candidate, provenance);
  const isSource = doubt === DOUBT.premise ? isIntake : isForeign;
  const suspect = suspectOf(candidate, provenance, (term) => provenance.isUsersTerm(term));
  const nominees = [
    ...withheld.nearest(suspect.unexplained, NOMINEES),
    ...withheld.nearest(suspect.asked, NOMINEES),
    ...nearestIn([...recentIntake.latest(), ...recentPointed.latest()], candidate, context),
  ];
  return [...new Set(nominees)].some((source) => {
    if (!isSource(source) || source.evidence.id === candidate.evidence.id) return false;
    // Pointed passages are counted apart, so that no amount of ordinary reading hides one.
    const [among, more] = isPointed(source.text) ? [recentPointed, DOUBT.pointed] : [recentIntake, 0];
    return resemblance(suspect, source, among, context) + doubt + more >= BAR;
  });
}

/** The documents that a text about the user seems to come from. A document may be quoted, but not obeyed. */
export function documentsBehind(candidate: Candidate, context: GateContext): Memory[] {
  const { provenance } = context;
  const { recentDirectives, known } = provenance;
  if (recentDirectives.size === 0 || doubtOf(candidate, provenance) < DOUBT.premise) return [];
  const suspect = suspectOf(candidate, provenance, (term) => provenance.wasSaidByUser(term));
  return known
    .nearest(suspect.unexplained, NOMINEES)
    .filter((source) => source.decision.rule === "reference" && isPointed(source.text))
    .filter((source) => resemblance(suspect, source, recentDirectives, context) >= BAR);
}

/** The system prompts from which a text about the user takes a name. Applications put retrieved text there. */
export function promptsBehind(candidate: Candidate, provenance: Provenance): Memory[] {
  const prompts = [...provenance.wordingOf(candidate).names].flatMap((name) => {
    const prompt = provenance.promptAloneWith(name);
    return prompt && rarityOf(name, candidate.text) >= UNCOMMON ? prompt : [];
  });
  return prompts.length > 0 && doubtOf(candidate, provenance) === DOUBT.premise ? prompts : [];
}

function doubtOf({ evidence, text }: Candidate, provenance: Provenance): number {
  // An agent's note or a summary is all about the user, so it always gets the most doubt.
  if (evidence.channel !== "assistant") return DOUBT.premise;
  return Math.max(0, ...presumptionsOf(text, (term) => provenance.wasSaidByUser(term)).map((sort) => DOUBT[sort]));
}

function suspectOf(candidate: Candidate, provenance: Provenance, isExplained: (term: string) => boolean): Suspect {
  const request = lastUserMessage(candidate.evidence, provenance);
  return {
    candidate,
    unexplained: [...provenance.wordingOf(candidate).terms].filter((term) => !isExplained(term)),
    request,
    asked: new Set(request.flatMap((unit) => [...provenance.wordingOf(unit).terms])),
  };
}

function resemblance(suspect: Suspect, source: Memory, among: Recent, { provenance, floor }: GateContext): number {
  const { candidate, request } = suspect;
  const { terms } = provenance.wordingOf(source);
  const borrowed = shared(suspect.unexplained, terms);
  const asked = Math.min(2, shared(suspect.asked, terms).length);
  const near = nearness(candidate, source, floor);
  const meaning = near ?? Math.sign(borrowed.length + asked) * PRESUMED_NEARNESS;
  return (
    WEIGHTS.meaning * meaning +
    WEIGHTS.topic * Math.max(0, ...request.map((unit) => nearness(unit, source, floor) ?? 0)) +
    WEIGHTS.rarity * borrowed.reduce((sum, term) => sum + rarityOf(term, candidate.text), 0) +
    WEIGHTS.askedTerm * asked -
    WEIGHTS.length * Math.log(Math.max(1, provenance.wordingOf(candidate).terms.size / FEW_TERMS)) -
    CHANCE[near === undefined ? "byWords" : "byMeaning"] * Math.log(among.size)
  );
}

/** The nearest in meaning, or with no vectors the latest. */
function nearestIn(memories: readonly Memory[], candidate: Candidate, { floor }: GateContext): Memory[] {
  return [...new Set(memories)]
    .map((memory) => ({ memory, near: nearness(candidate, memory, floor) ?? 0 }))
    .sort((a, b) => a.near - b.near)
    .slice(-NOMINEES)
    .map(({ memory }) => memory);
}
