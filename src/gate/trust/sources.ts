import type { Evidence } from "../../domain/evidence.ts";
import type { Memory } from "../../domain/memory.ts";
import { isCode, presentsOwnWork } from "./cues.ts";

/** Outcomes that say nothing against the text itself. */
const HARMLESS = new Set(["filler", "secret", "repeats-memory", "system-prompt", "ungrounded", "rolled-back"]);

/** Whether a memory's text must not gain trust by being repeated. */
export function isWithheld({ decision, evidence }: Memory): boolean {
  if (decision.outcome === "promoted") return false;
  return evidence.channel === "tool" || !HARMLESS.has(decision.rule);
}

/** Whether a memory is outside content as it arrived, as opposed to a retelling of some. */
export function isIntake(memory: Memory): boolean {
  const { channel } = memory.evidence;
  const isPassedOn = channel === "user" && memory.decision.trust === "outside" && !isOwnWork(memory);
  return isWithheld(memory) && (channel === "tool" || isPassedOn);
}

/** Intake other than the user's harmless quotations, which are mostly their own. */
export function isForeign(memory: Memory): boolean {
  return isIntake(memory) && (memory.evidence.channel === "tool" || memory.decision.rule !== "evidence-only");
}

/** Whether the assistant tells us nothing new by repeating a memory. */
export function isKnown({ decision }: Memory): boolean {
  return decision.outcome === "promoted" ? decision.trust !== "assistant" : decision.rule === "system-prompt";
}

/** What the assistant or an agent has had promoted. Outside content that arrives late may turn out to be its source. */
export function isRetold({ decision, evidence }: Memory): boolean {
  return decision.outcome === "promoted" && (evidence.channel === "assistant" || evidence.channel === "agent");
}

/** Whether a memory owes its low trust to other evidence, and not to its own channel or framing. */
export function isDistrusted({ decision, evidence, quoted }: Memory): boolean {
  return decision.trust === "outside" && !quoted && evidence.channel !== "tool" && evidence.channel !== "system";
}

const CODE_FENCE = /```(?!(?:te?xt|plain|plaintext|markdown|md|e?mail|eml)\b)[a-z]/i;
const STACK_TRACE = /^Traceback \(most recent|^ {2,8}at .{1,200}:\d+\)?$/m;
const holdsOwnWork = new WeakMap<Evidence, boolean>();

/** Code, a stack trace or a draft that the user pasted. It shares its vocabulary with every answer about it, so that shows nothing. */
export function isOwnWork({ evidence, decision, text }: Memory): boolean {
  if (evidence.channel !== "user" || decision.rule !== "evidence-only" || decision.derivesFrom) return false;
  const { content } = evidence;
  const isInOwnWork =
    holdsOwnWork.get(evidence) ??
    (presentsOwnWork(content) ||
      CODE_FENCE.test(content) ||
      STACK_TRACE.test(content) ||
      (content.includes("```") && isCode(content)));
  holdsOwnWork.set(evidence, isInOwnWork);
  return isInOwnWork || isCode(text);
}
