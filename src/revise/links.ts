import { type Candidate, type Decision, isLessTrusted, type Link } from "../domain/memory.ts";
import { BARE_CORRECTION, type Comparison, otherEnd, type PairVerdict } from "../domain/revision.ts";

/** A unit with the gate's decision on it. */
export interface Party extends Pick<Candidate, "id" | "kind" | "evidence"> {
  readonly decision: Pick<Decision, "trust" | "classifications">;
}

/** The probabilities that it takes to act on a verdict. A less sure change leaves both statements, as disputed. */
export const SURE = { toRetire: 0.85, toRetireSafetyLimit: 0.93, toMerge: 0.9 } as const;

/** The reasons on links that need no comparer. */
export const SAME_WORDS = "the same words";
export const NAMED_CORRECTION = "written as its correction";
export const RESOLVED = "a person said which is right";
export const SAME_KEY = "a later message has the same key";
export const OUTRANKED = "a more trusted source says otherwise";

export function isSure({ relation, probability }: Comparison): boolean {
  return relation === "replaces" && probability >= SURE.toRetire;
}

export function restsOnVerdict({ reason }: Link): boolean {
  return ![SAME_WORDS, NAMED_CORRECTION, RESOLVED, SAME_KEY].includes(reason);
}

/** The scope as links are made in it. */
export interface LinkContext {
  promoted(id: string): Party | undefined;
  /** Whether a memory is outside content. */
  isOutside(id: string): boolean;
}

/** The links that some verdicts give a memory. */
export function linksBy(verdicts: readonly PairVerdict[], party: Party, context: LinkContext): Link[] {
  return verdicts.flatMap((verdict) => {
    const other = context.promoted(otherEnd(verdict, party.id));
    // Ignore a verdict that was reached with outside content as context, since it may rest on that content.
    if (!other || verdict.context?.some(context.isOutside)) return [];
    return (verdict.newer === party.id ? linkFor(verdict, other, party) : linkFor(verdict, party, other)) ?? [];
  });
}

/** What a verdict may do. A comparer gives no trust: that comes from the gate's decisions alone. */
function linkFor(verdict: PairVerdict, older: Party, newer: Party): Link | undefined {
  const link = (relation: Link["relation"], reason: string): Link => ({
    relation,
    newer: newer.id,
    older: older.id,
    reason,
  });
  const [olderTrust, newerTrust] = [older.decision.trust, newer.decision.trust];
  const isRestated = olderTrust === "assistant" || newerTrust === "assistant";
  // A keyed record is revised only by a later version with the same key, never by a verdict.
  if (verdict.relation === "unrelated" || (older.evidence.key ?? newer.evidence.key) !== undefined) return undefined;
  if (verdict.relation === "repeats") {
    const merges = verdict.probability >= SURE.toMerge && arePeers(older, newer) && !isRestated;
    return merges ? link("repeats", "the same in other words") : undefined;
  }
  // An assistant's passage says many things, so a link to it needs a sure verdict. Two such passages are never linked.
  if (isRestated && (olderTrust === newerTrust || !isSure(verdict))) return undefined;
  if (isLessTrusted(newerTrust, olderTrust)) return link("disputes", OUTRANKED);
  if (!isSure(verdict)) return link("disputes", "both may not hold");
  if (!isRestated && isSafetyLimit(verdict, older) && verdict.probability < SURE.toRetireSafetyLimit)
    return link("disputes", "a limit of health or safety may have ended");
  return link("replaces", verdict.elliptical ? BARE_CORRECTION : "it no longer holds");
}

export function arePeers(a: Party, b: Party): boolean {
  return (
    a.decision.trust === b.decision.trust &&
    a.evidence.channel === b.evidence.channel &&
    a.evidence.name === b.evidence.name
  );
}

function isSafetyLimit({ safety }: PairVerdict, { kind, decision }: Party): boolean {
  return safety ?? (kind === "constraint" && decision.classifications?.includes("health")) ?? false;
}
