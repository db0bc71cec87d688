import { z } from "zod";
import { MemvouchError } from "../../domain/errors.ts";
import { nameSchema, ownerSchema, parseInput } from "../../domain/input.ts";
import { KINDS, type Kind } from "../../domain/proposal.ts";
import type { Scope } from "../../domain/scope.ts";
import type { Engine } from "../engine.ts";
import { EVERYONE } from "../read/reader.ts";
import type { ScopeState } from "../state/scope-state.ts";
import { record } from "../write/record.ts";

export const consentSchema = z.strictObject({
  purpose: nameSchema.describe("What the memory may be used for"),
  withdraw: z.boolean().default(false).describe("Take the consent back"),
});
export type ConsentOptions = z.input<typeof consentSchema>;

export const shareSchema = z.strictObject({
  with: ownerSchema.describe('The subject of this tenant that may read, or "*" for all of them'),
  kinds: z.array(z.enum(KINDS)).readonly().optional().describe("Only these kinds"),
  withdraw: z.boolean().default(false).describe("Take the grant back"),
});
export type ShareOptions = z.input<typeof shareSchema>;

export interface Permissions {
  readonly consents: { readonly purpose: string; readonly granted: boolean }[];
  readonly grants: { readonly with: string; readonly kinds?: readonly Kind[] }[];
}

function permissionsIn({ ledger }: ScopeState): Permissions {
  return {
    consents: Array.from(ledger.consents, ([purpose, granted]) => ({ purpose, granted })),
    grants: Array.from(ledger.grants.values(), ({ to, kinds }) => ({ with: to, kinds: kinds && [...kinds] })),
  };
}

export async function permissions(engine: Engine, scope: Scope): Promise<Permissions> {
  return permissionsIn(await engine.scopes.open(scope));
}

export async function consent(engine: Engine, scope: Scope, input: ConsentOptions): Promise<Permissions> {
  const { purpose, withdraw } = parseInput(consentSchema, input, "consent");
  return permissionsIn(
    await record(engine, scope, () => [{ type: "consent", payload: { purpose, granted: !withdraw } }]),
  );
}

export async function share(engine: Engine, scope: Scope, input: ShareOptions): Promise<Permissions> {
  const grant = parseInput(shareSchema, input, "share");
  const { with: to, kinds, withdraw } = grant;
  const state = await record(engine, scope, (state) => {
    const problem = whyFutile(scope, state, grant);
    if (problem) throw new MemvouchError("INVALID_INPUT", problem);
    return [{ type: "grant", payload: { to, kinds, granted: !withdraw } }];
  });
  return permissionsIn(state);
}

function whyFutile(scope: Scope, { ledger }: ScopeState, grant: z.output<typeof shareSchema>): string | undefined {
  const { with: to, kinds, withdraw } = grant;
  if (withdraw) {
    if (ledger.grants.has(to) || !ledger.grants.has(EVERYONE)) return undefined;
    return `share.with: ${JSON.stringify(to)} reads by the grant to "*", and has none of its own. Withdraw that one.`;
  }
  if (kinds?.length === 0) return "share.kinds: is empty, which would share nothing. Name a kind, or leave it out.";
  if (to === scope.subject) return "share.with: is this subject itself. Name the one that may read.";
  if (to !== EVERYONE && to.includes(EVERYONE))
    return 'share.with: takes no pattern. Name one subject, or "*" for all.';
  return undefined;
}
