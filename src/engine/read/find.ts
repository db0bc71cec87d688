import type { Access } from "../../domain/access.ts";
import { MemvouchError } from "../../domain/errors.ts";
import { nameSchema, parseInput } from "../../domain/input.ts";
import type { Memory } from "../../domain/memory.ts";
import { refusal } from "../../gate/access/access.ts";
import type { Engine } from "../engine.ts";
import type { ScopeState } from "../state/scope-state.ts";

export function notFound(what: string, id: string): MemvouchError {
  return new MemvouchError(
    "NOT_FOUND",
    `This subject has no ${what} ${JSON.stringify(id)}. Check the id, the subject and the tenant.`,
  );
}

export function findMemory(state: ScopeState, id: string): Memory {
  const memory = state.memory(parseInput(nameSchema, id, "id"));
  if (!memory) throw notFound("memory", id);
  return memory;
}

/** A memory that the caller may not read is reported as missing, so that its existence is not given away. */
export function findPermitted({ policy, now }: Engine, state: ScopeState, id: string, access: Access): Memory {
  const memory = findMemory(state, id);
  if (refusal(memory, access, { policy, consents: state.ledger.consents, now: now() })) throw notFound("memory", id);
  return memory;
}
