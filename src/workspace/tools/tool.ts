import type { z } from "zod";
import { parseInput } from "../../domain/input.ts";
import type { Access, ListedMemory, MemoryView, ScopedMemory } from "../../index.ts";
import { toolSchema } from "../../util/tool-schema.ts";

/** A tool in a neutral shape, for MCP, the AI SDK or a loop of your own to adapt. */
export interface WorkspaceTool {
  readonly name: string;
  readonly description: string;
  readonly input: z.ZodObject;
  readonly readOnly: boolean;
  /** Checks its input, and resolves to JSON. A refusal is a MemvouchError whose message is meant for the model. */
  run(input: unknown): Promise<unknown>;
}

/** What every tool is bound to. None of it can be set through a tool's input. */
export interface Desk {
  readonly scope: ScopedMemory;
  readonly proposer: string;
  readonly access: Access;
  /** Called with the ids of the evidence whose words a tool has shown. */
  readonly onRead: (evidence: readonly string[]) => void;
}

export function tool<Input extends z.ZodObject>(
  definition: Omit<WorkspaceTool, "input" | "run"> & { input: Input; run(input: z.output<Input>): Promise<unknown> },
): WorkspaceTool {
  return {
    ...definition,
    input: toolSchema(definition.input),
    run: async (input) => definition.run(parseInput(definition.input, input ?? {}, "input")),
  };
}

/** A memory in few tokens. */
export function brief(desk: Desk, memory: MemoryView | ListedMemory): object {
  const { id, text, kind, status, trust, observedAt, sources } = memory;
  desk.onRead(sources.map((source) => source.id));
  return { id, text, kind, status, trust, from: sources[0]?.channel, said: observedAt.slice(0, 10) };
}
