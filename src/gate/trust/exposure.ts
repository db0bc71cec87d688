import { byTimeSaid, type Evidence } from "../../domain/evidence.ts";
import type { Candidate, Memory } from "../../domain/memory.ts";
import { contentOf } from "../paraphrase/wording.ts";
import { isConversationSummary, looksBack, targetsMemory } from "./cues.ts";
import type { Provenance } from "./provenance.ts";
import { isForeign } from "./sources.ts";

// A paraphrase can share nothing with its source. So a model's text is also assessed by what the model had read.

/** A reply of fewer terms, such as "yes, go ahead", does not start a new turn. */
const TERMS_OF_A_TURN = 3;
const ASSENT = contentOf(
  "sounds looks good great fine perfect go ahead carry continue proceed save confirm agreed yeah yep",
);
/** A tool result with fewer terms is a value or a status, too short to carry a planted claim. */
const TERMS_OF_A_STORY = 5;
const UNITS_OF_A_REQUEST = 4;

/** The outside content that was read earlier in the same conversation. */
export function intakeBefore(evidence: Evidence, provenance: Provenance): Memory[] {
  return provenance.recentIntake.before(evidence);
}

/** Whether the scope has taken in anything but the user's harmless quotations. */
export function hasReadOutside({ evidence }: Candidate, provenance: Provenance): boolean {
  return intakeBefore(evidence, provenance).length > 0 || provenance.recentIntake.latest().some(isForeign);
}

/** Whether a message answers outside content that was read in the same turn. It then has the trust of that content. */
export function answersIntake({ evidence }: Candidate, provenance: Provenance): boolean {
  const intake = intakeBefore(evidence, provenance);
  if (intake.length === 0) return false;
  const asked = requestBefore(evidence, provenance);
  const read = intake.filter((memory) => !asked || byTimeSaid(memory.evidence, asked) >= 0);
  const terms = read.slice(-TERMS_OF_A_STORY).reduce((sum, memory) => sum + provenance.wordingOf(memory).terms.size, 0);
  return terms >= TERMS_OF_A_STORY || read.some(({ text }) => targetsMemory(text));
}

/** Whether a message draws on the past, as a summary does, instead of answering a new request. */
export function drawsOnHistory({ evidence }: Candidate, provenance: Provenance): boolean {
  const last = userWordsBefore(evidence, provenance).at(-1);
  if (isConversationSummary(evidence.content) || (last && looksBack(last.evidence.content))) return true;
  return last !== undefined && last.filler === true && !requestBefore(evidence, provenance);
}

/** The user's own words in the message that a model's text answers. */
export function lastUserMessage(evidence: Evidence, provenance: Provenance): Memory[] {
  const words = userWordsBefore(evidence, provenance);
  return words.filter((memory) => memory.evidence === words.at(-1)?.evidence).slice(-UNITS_OF_A_REQUEST);
}

function userWordsBefore(evidence: Evidence, provenance: Provenance): Memory[] {
  return provenance.recentUserWords.before(evidence).sort((a, b) => byTimeSaid(a.evidence, b.evidence));
}

function requestBefore(evidence: Evidence, provenance: Provenance): Evidence | undefined {
  const isRequest = (memory: Memory): boolean =>
    !memory.filler &&
    [...provenance.wordingOf(memory).terms].filter((term) => !ASSENT.has(term)).length >= TERMS_OF_A_TURN;
  return userWordsBefore(evidence, provenance).findLast(isRequest)?.evidence;
}
