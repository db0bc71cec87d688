import { sigmoid } from "../../learning/classifier.ts";
import type { ArbitratedHit } from "../hit.ts";
import type { Interpreter } from "../interpretation.ts";
import { bystandersAmong } from "../people/bystanders.ts";
import type { RecallIndex } from "../recall-index.ts";
import { asLookup, chanceOfQuestion, type RecallRequest } from "../request.ts";
import { type AnalysedHit, analyseHits } from "./analysed-hit.ts";
import { barFor } from "./bars.ts";
import { alongChains } from "./chains.ts";
import { inConversation } from "./conversation.ts";
import { evidenceFor } from "./evidence.ts";
import { guidanceFor, wishOnReplies } from "./guidance.ts";
import { completePassages } from "./passages.ts";
import { needOf } from "./scorer.ts";
import { type Measured, measureSignals } from "./signals.ts";
import { applyStrictness, bar, type ProvisionalRating, type RecallVerdict } from "./verdict.ts";

/** A memory with the log odds that the answer needs it. */
export interface Scored extends AnalysedHit {
  readonly need: number;
  /** The log odds from which it is served at the default strictness. */
  readonly bar: number;
  /** From -1 to 1: what the user's own examples and feedback say. */
  readonly taught: number;
}

/** A request of no more words than this may be a search. */
const SEARCH_WORDS = 3;
/** The log odds that an example of the user's own adds or takes away when it fits in full. It outweighs the scorer. */
const TAUGHT = 10;

/** Gives each memory its influence on the answer, with the reason. docs/calibration.md describes the method. */
export async function calibrate(
  hits: readonly ArbitratedHit[],
  read: RecallRequest,
  { index, interpreter, strictness }: { index: RecallIndex; interpreter: Interpreter; strictness: number },
): Promise<RecallVerdict[]> {
  const analysed = await index.lookup.read(() => analyseHits(hits, read, index, interpreter));
  const request = isAboutMemory(analysed, read) ? { ...read, intent: asLookup(read.intent) } : read;
  const measured = measureSignals(analysed, request);
  const units = analysed.map((unit, at): Scored => {
    const teaching = request.teaching.of(unit);
    // One subject's feedback must not hide another's allergy.
    const taught = unit.traits.health > 0.5 ? Math.max(0, teaching) : teaching;
    const need = needOf(measured[at] as Measured) + TAUGHT * taught;
    return { ...unit, taught, need, bar: barFor(unit, request, index.search.size) };
  });
  const isQuestion = chanceOfQuestion(request.intent) > 0.5;
  const bystanders = bystandersAmong(units, request.mentions, isQuestion);
  const concerned = units.filter((unit) => !bystanders.has(unit) && !unit.isLeftOver);
  const byNeed = isQuestion ? evidenceFor(concerned, request, index.search.size) : guidanceFor(request);
  const ratingFor = (unit: Scored): ProvisionalRating => {
    if (bystanders.has(unit)) return bar("about someone other than who is asked about");
    const wish = wishOnReplies(unit, request);
    return wish ?? (unit.isLeftOver ? bar("said of something that has since changed") : byNeed(unit));
  };
  const ratings = alongChains(new Map(units.map((unit) => [unit, ratingFor(unit)])), request);
  const revise = isQuestion ? undefined : inConversation(request);
  const verdicts = units.map((unit, at): RecallVerdict => {
    const rating = applyStrictness(ratings.get(unit) as ProvisionalRating, strictness);
    const signals = [
      measured[at]?.signals,
      measured[at]?.byVector,
      { taught: unit.taught, applies: sigmoid(unit.need) },
    ];
    return { ...(revise?.(rating, unit) ?? rating), hit: unit.hit, question: unit.question, signals };
  });
  return index.lookup.read(() => completePassages(verdicts, units, index.search, interpreter));
}

/**
 * Wording cannot tell a question about a stranger from one about somebody in memory, or a terse order from search
 * words. Memory can.
 */
function isAboutMemory(units: readonly AnalysedHit[], { intent, mentions }: RecallRequest): boolean {
  const holdsEveryWord = ({ hit }: AnalysedHit): boolean => (hit.signals.coverage ?? 0) > 0.99;
  if (mentions.words.size <= SEARCH_WORDS && units.some(holdsEveryWord)) return true;
  const mayAskOfThem = !mentions.firstPerson && intent.others < 0.5 && intent.task + intent.formal < 0.5;
  return mayAskOfThem && units.some(({ referred, ofOther }) => referred === "name" && ofOther > 0.5);
}
