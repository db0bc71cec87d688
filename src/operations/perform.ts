import { z } from "zod";
import type { Caller } from "../domain/api-key.ts";
import { ownerSchema, parseInput } from "../domain/input.ts";
import type { MemoryStore } from "../engine/memory-store.ts";
import type { ScopedMemory } from "../engine/scoped-memory.ts";
import { confine, requireVisible } from "./confine.ts";
import type { Operation } from "./operation.ts";
import { authorize, forbidden, onlySubjectFor, subjectFor } from "./roles.ts";
import { OPERATIONS, type OperationName, type OutputOf } from "./table.ts";

export const ownerFields = {
  subject: ownerSchema.optional().describe("Whose memory. A key that is bound to a subject can leave it out"),
  tenant: ownerSchema.optional().describe("The key decides the tenant. If given, it must be the same"),
};
const envelopeSchema = z.looseObject(ownerFields);

/** Runs an operation for a caller from outside the process, within that caller's role, tenant and subject. */
export async function perform<Name extends OperationName>(
  memory: MemoryStore,
  caller: Caller,
  name: Name,
  body: unknown,
  idempotencyKey?: string,
): Promise<OutputOf<Name>> {
  authorize(caller, name);
  const operation: Operation = OPERATIONS[name];
  const { subject: named, tenant = caller.tenant, ...given } = parseInput(envelopeSchema, body, "body");
  if (tenant !== caller.tenant)
    throw forbidden("This key belongs to another tenant. Leave the tenant out, or use another key.");
  const input = parseInput(operation.input, confine(caller, name, operation, given), "body");
  if (operation.on === "store") {
    const subject = onlySubjectFor(caller, named);
    return operation.run({ memory, reach: { tenant, subject } }, input) as Promise<OutputOf<Name>>;
  }
  const subject = subjectFor(caller, named);
  const scope = memory.scope({ tenant, subject });
  if (caller.role === "agent") await requireVisible(scope, caller, name, input);
  const run = (scope: ScopedMemory): Promise<OutputOf<Name>> =>
    operation.run({ scope }, input) as Promise<OutputOf<Name>>;
  // Reads and erasures are safe to repeat, so they need no idempotency key.
  if (idempotencyKey === undefined || operation.effect !== "write") return run(scope);
  return memory.once(
    { tenant, subject, idempotencyKey: `${caller.name}\n${idempotencyKey}`, request: [name, input] },
    run,
  );
}
