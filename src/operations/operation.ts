import type { z } from "zod";
import type { MemoryStore } from "../engine/memory-store.ts";
import type { Reach } from "../engine/reach.ts";
import type { ScopedMemory } from "../engine/scoped-memory.ts";

/** What an operation on one subject is handed. The surface picks the subject; the input never does. */
export interface SubjectContext {
  readonly scope: ScopedMemory;
}

/** What an operation on many subjects is handed, with how far the caller may reach. */
export interface StoreContext {
  readonly memory: MemoryStore;
  readonly reach: Reach;
}

interface Description<Input extends z.ZodObject> {
  readonly summary: string;
  readonly effect: "read" | "write" | "destroy";
  readonly input: Input;
  /** The fields that the command line takes as arguments. The others become flags. */
  readonly positional?: readonly string[];
}

export interface SubjectOperation<Input extends z.ZodObject = z.ZodObject, Output = unknown>
  extends Description<Input> {
  readonly on: "subject";
  run(context: SubjectContext, input: z.output<Input>): Promise<Output>;
}

export interface StoreOperation<Input extends z.ZodObject = z.ZodObject, Output = unknown> extends Description<Input> {
  readonly on: "store";
  run(context: StoreContext, input: z.output<Input>): Promise<Output>;
}

export type Operation = SubjectOperation | StoreOperation;

export function onSubject<Input extends z.ZodObject, Output>(
  operation: Omit<SubjectOperation<Input, Output>, "on">,
): SubjectOperation<Input, Output> {
  return { ...operation, on: "subject" };
}

export function onStore<Input extends z.ZodObject, Output>(
  operation: Omit<StoreOperation<Input, Output>, "on">,
): StoreOperation<Input, Output> {
  return { ...operation, on: "store" };
}
