import type { Access } from "../../domain/access.ts";
import type { Memory } from "../../domain/memory.ts";
import type { Policy } from "../../domain/policy.ts";
import { DAY, type Instant } from "../../domain/time.ts";
import { selects } from "../selector.ts";
import { classesOf } from "./classify.ts";

export interface AccessContext {
  readonly policy: Policy;
  /** The subject's last word on each purpose or classification: given (true) or withdrawn (false). */
  readonly consents: ReadonlyMap<string, boolean>;
  readonly now: Instant;
}

/** Why this reader may not see the memory, or nothing if they may. */
export function refusal(memory: Memory, access: Access, context: AccessContext): string | undefined {
  return lapse(memory, access, context) ?? lackOfConsent(memory, access, context) ?? unmetRule(memory, access, context);
}

/** When the shortest retention rule that covers the memory runs out, counted from when it was said. */
export function retainedUntil(memory: Memory, policy: Policy): Instant | undefined {
  let days = Infinity;
  for (const rule of policy.retention) {
    if (rule.days < days && selects(rule, memory, classesOf(memory, policy))) days = rule.days;
  }
  // A message dated in the future must not outlive its retention.
  return days === Infinity ? undefined : Math.min(memory.evidence.at, memory.evidence.recordedAt) + days * DAY;
}

function lapse(memory: Memory, { intent }: Access, { policy, now }: AccessContext): string | undefined {
  const { evidence, decision } = memory;
  if ((evidence.expiresAt ?? Infinity) <= now) return "it has expired";
  if ((retainedUntil(memory, policy) ?? Infinity) <= now) return "its retention period is over";
  if (policy.retiredVersions.includes(decision.policy)) return `policy version "${decision.policy}" is retired`;
  const days = intent === undefined ? undefined : policy.freshness[intent];
  const isStale = typeof days === "number" && evidence.at + days * DAY <= now;
  // A constraint, such as an allergy, holds however old it is.
  return isStale && memory.kind !== "constraint" ? `it is too old for the intent "${intent}"` : undefined;
}

function lackOfConsent(memory: Memory, { purpose }: Access, { policy, consents }: AccessContext): string | undefined {
  const { purposes } = memory.evidence;
  if (!allows(purposes, purpose)) return `it may be used only for: ${purposes}`;
  if (consents.size === 0) return undefined;
  const isWithdrawn = (name: string | undefined): boolean => name !== undefined && consents.get(name) === false;
  const withdrawn = isWithdrawn(purpose) ? purpose : classesOf(memory, policy).find(isWithdrawn);
  return withdrawn === undefined ? undefined : `consent to "${withdrawn}" was withdrawn`;
}

function unmetRule(memory: Memory, access: Access, { policy, consents }: AccessContext): string | undefined {
  for (const rule of policy.access) {
    if (!selects(rule, memory, classesOf(memory, policy))) continue;
    if (!allows(rule.roles, access.actor?.role)) return `it needs one of the roles: ${rule.roles}`;
    if (!allows(rule.intents, access.intent)) return `it needs one of the intents: ${rule.intents}`;
    if (!allows(rule.purposes, access.purpose)) return `it needs one of the purposes: ${rule.purposes}`;
    for (const claim in rule.claims) {
      if (!allows(rule.claims[claim], access.actor?.claims?.[claim])) return `it needs the claim "${claim}"`;
    }
    if (rule.consent !== undefined && !consents.get(rule.consent)) return `it needs consent to "${rule.consent}"`;
  }
  return undefined;
}

function allows(allowed: readonly string[] | undefined, given: string | undefined): boolean {
  return allowed === undefined || (given !== undefined && allowed.includes(given));
}
