import { z } from "zod";
import { nameSchema, ownerSchema, parseInput } from "../../domain/input.ts";
import { KINDS, type Kind } from "../../domain/proposal.ts";
import type { Scope } from "../../domain/scope.ts";
import type { Engine } from "../engine.ts";
import type { ScopeState } from "../state/scope-state.ts";
import { record } from "../write/record.ts";

export const consentSchema = z.strictObject({
  purpose: nameSchema.describe("What the memory may be used for"),
  withdraw: z.boolean().default(false).describe("Take the consent back"),
});
export type ConsentOptions = z.input<typeof consentSchema>;

export const shareSchema = z.strictObject({
  with: ownerSchema.describe("The subject, such as a team or an agent in the same tenant, that may read"),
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
  return permissionsIn(await engine.scopes.read(scope));
}

export async function consent(engine: Engine, scope: Scope, input: ConsentOptions): Promise<Permissions> {
  const { purpose, withdraw } = parseInput(consentSchema, input, "consent");
  return permissionsIn(
    await record(engine, scope, () => [{ type: "consent", payload: { purpose, granted: !withdraw } }]),
  );
}

export async function share(engine: Engine, scope: Scope, input: ShareOptions): Promise<Permissions> {
  const { with: to, kinds, withdraw } = parseInput(shareSchema, input, "share");
  return permissionsIn(
    await record(engine, scope, () => [{ type: "grant", payload: { to, kinds, granted: !withdraw } }]),
  );
}
