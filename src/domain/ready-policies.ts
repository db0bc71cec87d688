import type { PolicyInput } from "./policy.ts";
import { KINDS } from "./proposal.ts";

export const POLICY_NAMES = ["assistant", "developer", "support"] as const;
export type PolicyName = (typeof POLICY_NAMES)[number];

/** Decisions record a policy's version, so a change to one of these needs a new number. */
export const READY_POLICIES: Readonly<Record<PolicyName, PolicyInput>> = {
  // Anyone can send an invitation or a mail, so a calendar and an inbox are left out.
  assistant: {
    version: "assistant-1",
    trustedOrigins: [{ origin: ["contacts", "notes"], kind: [...KINDS] }],
    shared: "household",
  },
  developer: { version: "developer-1", promotion: [{ channel: "agent", action: "automatic" }] },
  support: {
    version: "support-1",
    trustedOrigins: [{ origin: ["crm", "orders", "billing"], kind: [...KINDS] }],
    shared: "handbook",
    holdSuspectReplies: true,
  },
};

export function isPolicyName(name: unknown): name is PolicyName {
  return POLICY_NAMES.some((known) => known === name);
}
