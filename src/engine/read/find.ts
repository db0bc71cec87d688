import { MemvouchError } from "../../domain/errors.ts";
import { nameSchema, parseInput } from "../../domain/input.ts";
import type { Memory } from "../../domain/memory.ts";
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
