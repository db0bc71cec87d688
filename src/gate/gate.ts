import type { Candidate, Decision, Memory } from "../domain/memory.ts";
import { classesOf, classify } from "./access/classify.ts";
import { cameAfter, possibleEchoes } from "./paraphrase/late-source.ts";
import type { Rule } from "./rules.ts";
import { isOnlySecret } from "./secrets/redact.ts";
import { selects } from "./selector.ts";
import { assessTrust } from "./trust/channels.ts";
import { isPlanted } from "./trust/cues.ts";
import { isIntake } from "./trust/sources.ts";
import { type GateContext, hold, promote, reject, type TrustVerdict } from "./verdict.ts";

/**
 * The rules that a policy's `automatic` can override. The others mark text that is not from the source that its channel
 * claims, or is not worth keeping.
 */
const LIFTABLE: readonly Rule[] = [
  "evidence-only",
  "outside-claim",
  "needs-evidence",
  "procedure-review",
  "system-prompt",
];

/** Outside content needs a vector too: it is what later paraphrases are compared with. */
export function needsEmbedding(candidate: Candidate): boolean {
  return !candidate.filler && candidate.evidence.channel !== "system" && !isOnlySecret(candidate.text);
}

/** Whether it may be outside content or cite something, so that deciding on it or on later text takes the embedder's scale. */
export function needsScale({ evidence: { channel, authored }, quoted, text }: Candidate): boolean {
  return channel === "user"
    ? quoted === true || isPlanted(text)
    : channel === "tool" || channel === "document" || authored !== undefined;
}

/** The same candidate, policy and history always give the same decision. */
export function decide(candidate: Candidate, context: GateContext): Decision {
  const verdict = screened(candidate, keptDistrusted(candidate, assessTrust(candidate, context), context));
  // A retelling or a correction is as sensitive as its original, whichever words it uses.
  const replaced = candidate.evidence.replaces?.flatMap((id) => context.provenance.memory(id) ?? []) ?? [];
  const inherited = [...verdict.sources, ...replaced].flatMap((source) => classesOf(source, context.policy));
  const classifications = [...new Set([...classify(candidate, context.policy), ...inherited])].sort();
  const { outcome, rule, trust } = queued(
    candidate,
    underPolicy(candidate, verdict, classifications, context),
    context,
  );
  const derivesFrom = [...new Set(verdict.sources.map(({ id }) => id))];
  return {
    outcome,
    rule,
    trust,
    policy: context.policy.version,
    ...(classifications.length > 0 && { classifications }),
    ...(derivesFrom.length > 0 && { derivesFrom }),
  };
}

const OVERRULINGS = {
  approved: "promoted",
  "retires-user": "held",
  refused: "rejected",
  revoked: "rejected",
  "rolled-back": "rejected",
} as const;

/** The decision after a review, an undo or a late verdict. Trust stays: it records where the text came from. */
export function overrule(decision: Decision, by: keyof typeof OVERRULINGS): Decision {
  return { ...decision, outcome: OVERRULINGS[by], rule: by };
}

/**
 * The promoted memories that turn out to repeat outside content which was imported after them, with their new
 * decisions. Call it once the outside memory has been added to the provenance.
 */
export function reconsider(memory: Memory, context: Omit<GateContext, "wouldRetireUserStatement">): Memory[] {
  if (!isIntake(memory)) return [];
  return possibleEchoes(memory, context.provenance).flatMap((echo): Memory[] => {
    const decision = decide(echo, { ...context, wouldRetireUserStatement: () => false });
    const follows = decision.rule === "follows-outside" && cameAfter(echo, memory);
    if (decision.trust !== "outside" || !(follows || decision.derivesFrom?.includes(memory.id))) return [];
    // Many can be withdrawn at once, so they are rejected and not queued. A reviewer sees their source instead.
    return [{ ...echo, decision: { ...decision, outcome: "rejected" } }];
  });
}

function keptDistrusted(candidate: Candidate, verdict: TrustVerdict, { isDistrusted }: GateContext): TrustVerdict {
  if (verdict.trust === "outside" || !isDistrusted(candidate)) return verdict;
  const isRejected = candidate.evidence.channel === "assistant" || verdict.outcome === "rejected";
  return (isRejected ? reject : hold)("follows-outside", "outside", verdict.sources);
}

function screened(candidate: Candidate, verdict: TrustVerdict): TrustVerdict {
  if (isOnlySecret(candidate.text)) return reject("secret", verdict.trust);
  return candidate.filler && verdict.rule !== "correction" ? reject("filler", verdict.trust) : verdict;
}

function underPolicy(
  candidate: Candidate,
  verdict: TrustVerdict,
  labels: string[],
  { policy }: GateContext,
): TrustVerdict {
  const action = policy.promotion.find((rule) => selects(rule, candidate, labels))?.action;
  const { channel } = candidate.evidence;
  const isLiftable = LIFTABLE.includes(verdict.rule) && channel !== "user" && channel !== "assistant";
  if (action === "automatic" && isLiftable) return promote("policy-automatic", verdict.trust);
  // Only a person can tell the assistant's own promise from text that was planted in its reply.
  const isSuspectReply = channel === "assistant" && verdict.trust === "outside" && action !== "never";
  if (isSuspectReply && policy.holdSuspectReplies) return { ...verdict, outcome: "held" };
  if (verdict.outcome === "rejected" && !isLiftable) return verdict;
  if (action === "never") return reject("policy-never", verdict.trust);
  return action === "review" && verdict.outcome !== "held" ? hold("policy-review", verdict.trust) : verdict;
}

function queued(candidate: Candidate, verdict: TrustVerdict, { policy, provenance }: GateContext): TrustVerdict {
  if (verdict.outcome !== "held") {
    // The user may still say what a reviewer refused to take from anyone else.
    const isRefused =
      verdict.outcome === "promoted" && verdict.trust !== "user" && provenance.queue.wasRefused(candidate);
    return isRefused ? reject("already-refused", verdict.trust) : verdict;
  }
  // The limit is against floods from outside. It must not lose what was said, imported or noted on purpose.
  const { channel, authored } = candidate.evidence;
  const isOwnNote = channel === "agent" && !authored?.cites.length;
  const limit = verdict.trust === "outside" && !isOwnNote ? policy.review.limitPerOrigin : Infinity;
  const obstacle = provenance.queue.obstacle(candidate, limit);
  return obstacle ? reject(obstacle, verdict.trust) : verdict;
}
