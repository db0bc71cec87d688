import type { Decision } from "../domain/memory.ts";

const PROMOTING = {
  "own-words": "The user said it in their own words.",
  correction: "It is the user's correction of an earlier memory.",
  reworded: "A person reworded it. It keeps the source and trust of what it corrects.",
  "assistant-said": "It is kept as something that the assistant said, not as a fact.",
  reference: "It is a passage of a document that the application added.",
  "trusted-origin": "Policy trusts its origin for this kind of memory.",
  "agent-reported": "An agent reported it without evidence, and it is a low-risk personal fact.",
  grounded: "The evidence that it cites supports it.",
  "policy-automatic": "Policy promotes this kind of memory from this source.",
  approved: "A reviewer approved it.",
} as const;

const WITHHOLDING = {
  "outside-claim": "Outside content makes a claim about the user or tells the agent what to do.",
  "repeats-outside": "It repeats outside content, which gains no trust by being repeated.",
  "follows-outside": "A model wrote it after reading outside content, which may be its source.",
  pasted: "It is a copy of outside content, not the user's own words.",
  "needs-evidence": "An agent may not record instructions, permissions, addresses or payment details without evidence.",
  "retires-user": "It would retire something that the user said.",
  "weak-source": "Its source is not trusted to state this kind of memory.",
  "procedure-review": "A procedure that a model wrote needs a review.",
  "policy-review": "Policy asks for a review of this kind of memory from this source.",

  filler: "It is a greeting, thanks or an acknowledgement.",
  secret: "It holds nothing but a secret, which was redacted.",
  "evidence-only": "Tool results and quoted text are kept as evidence, not as memory.",
  "system-prompt": "A system prompt, or a restatement of one, is kept as evidence, not as memory.",
  "repeats-memory": "It only repeats what is already remembered, which adds no support.",
  ungrounded: "The evidence that it cites does not support it.",
  "already-waiting": "The same claim is already waiting for review.",
  "already-refused": "A reviewer has already refused the same claim.",
  "queue-full":
    "Its origin already has as many claims waiting for review as policy allows. Review those, or raise review.limitPerOrigin, and then replay.",
  "policy-never": "Policy never promotes this kind of memory from this source.",

  refused: "A reviewer refused it.",
  revoked: "Its origin or proposer was revoked.",
  "rolled-back": "The scope was rolled back to a point before it.",
} as const;

const REASONS = { ...PROMOTING, ...WITHHOLDING };

export type Rule = keyof typeof REASONS;

/** One plain sentence for a decision's rule code. */
export function reasonFor(rule: string): string {
  return Object.hasOwn(REASONS, rule) ? REASONS[rule as Rule] : `The rule "${rule}" decided it.`;
}

/** Whether a decision's rule can have given its outcome. A rule that this release does not know can have given any. */
export function isPossible({ outcome, rule, trust }: Decision): boolean {
  // A memory that later proves to repeat outside content is rejected, but keeps its original rule.
  if (outcome === "rejected" && trust === "outside") return true;
  return !Object.hasOwn(outcome === "promoted" ? WITHHOLDING : PROMOTING, rule);
}
