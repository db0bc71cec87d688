import { z } from "zod";
import type { Payloads } from "../../domain/entry.ts";
import { MemvouchError } from "../../domain/errors.ts";
import { blankOut, type Evidence } from "../../domain/evidence.ts";
import { nameSchema, ownerSchema } from "../../domain/input.ts";
import { type Candidate, type Decision, type Memory, toMemory } from "../../domain/memory.ts";
import type { Policy } from "../../domain/policy.ts";
import { type Scope, scopeOf } from "../../domain/scope.ts";
import { refusal } from "../../gate/access/access.ts";
import { classify } from "../../gate/access/classify.ts";
import type { Objection } from "../../recall/filter.ts";
import { candidatesOf } from "../build/derive.ts";
import type { Engine } from "../engine.ts";
import type { ScopeState } from "../state/scope-state.ts";
import { currentState } from "./freshness.ts";

export const accessSchema = z.object({
  actor: z
    .strictObject({ id: nameSchema, role: nameSchema, claims: z.record(nameSchema, nameSchema) })
    .partial()
    .optional()
    .describe('Who is asking, for policy and the audit trail, as in {"id":"sam","role":"nurse"}'),
  intent: nameSchema.optional().describe("What the request is for, as policy names it"),
  purpose: nameSchema.optional().describe("The purpose that consent must cover"),
});

export const readerSchema = accessSchema.extend({
  sharedBy: ownerSchema.optional().describe("Read what this subject has shared with you, instead of your own memory"),
});

/** A scope as one caller is allowed to see it. */
export interface ScopeView {
  readonly scope: Scope;
  readonly state: ScopeState;
  readonly policy: Policy;
  readonly refusal: Objection;
}

/** In a grant, every subject of the tenant. */
export const EVERYONE = "*";

/** A grant to the caller by name takes the place of one to everyone. */
export function grantTo(caller: Scope, { ledger }: ScopeState): Payloads["grant"] | undefined {
  return ledger.grants.get(caller.subject ?? "") ?? ledger.grants.get(EVERYONE);
}

export async function openReader(
  engine: Engine,
  caller: Scope,
  request: z.output<typeof readerSchema>,
): Promise<ScopeView> {
  const { actor, intent, purpose, sharedBy } = request;
  const scope = sharedBy === undefined ? caller : scopeOf(caller.tenant, sharedBy);
  const state = await currentState(engine, scope);
  const grant = grantTo(caller, state);
  const isShared = scope.key !== caller.key;
  if (isShared && !grant) {
    throw new MemvouchError(
      "FORBIDDEN",
      `${JSON.stringify(sharedBy)} has shared nothing with this subject. Ask for a grant.`,
    );
  }
  const access = { actor, intent, purpose };
  // Expiry and retention follow the clock, and never a time that the caller names.
  const context = { policy: engine.policy, consents: state.ledger.consents, now: engine.now() };
  const sharedKinds = isShared ? grant?.kinds : undefined;
  return {
    scope,
    state,
    policy: engine.policy,
    refusal: (memory) =>
      sharedKinds?.includes(memory.kind) === false ? "outside the grant" : refusal(memory, access, context),
  };
}

/** The units of a message that the caller may not see. Those of one that is not built yet are checked as they will be cut. */
export function withheldIn({ state, policy, refusal }: ScopeView, evidence: Evidence): Memory[] {
  const built = state.memoriesOf(evidence.id);
  const units =
    built.length > 0
      ? built
      : candidatesOf(evidence).map((candidate) => toMemory(candidate, undecided(candidate, policy), []));
  return units.filter((memory) => refusal(memory) !== undefined);
}

function undecided(candidate: Candidate, policy: Policy): Decision {
  const classifications = classify(candidate, policy);
  return { outcome: "held", rule: "unbuilt", trust: "outside", policy: policy.version, classifications };
}

export function contentWithout({ content }: Evidence, units: readonly Memory[]): string {
  return blankOut(
    content,
    units.map(({ span }) => span),
  );
}
