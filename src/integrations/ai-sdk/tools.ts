import type { ToolSet } from "ai";
import { z } from "zod";
import type { MemoryReceipt, RecallOptions, ScopedMemory } from "../../index.ts";

export interface MemoryToolsOptions {
  /** The conversation. Give the middleware the same. */
  readonly session?: string;
  /** Passed to each recall. */
  readonly recall?: RecallOptions;
}

export const TOOL_NAMES = ["recallMemory", "saveMemory"] as const;

/** Tools with which a model looks things up and saves them. What it saves has an agent's trust, not the user's. */
export function memoryTools(
  scope: ScopedMemory,
  { session, recall }: MemoryToolsOptions = {},
): Record<(typeof TOOL_NAMES)[number], ToolSet[string]> {
  const brief = ({ text, reason }: MemoryReceipt): object => ({ text, reason });
  return {
    recallMemory: {
      description: "Look up what is known about the user from earlier conversations. It is empty when nothing applies.",
      inputSchema: z.object({ query: z.string().describe("A question, or the request that you are answering") }),
      execute: async ({ query }: { query: string }) => ({ context: (await scope.recall(query, recall)).context }),
    },
    saveMemory: {
      description:
        "Save something that will matter in later conversations. What is held waits for a person: do not try other wordings.",
      inputSchema: z.object({ content: z.string().describe("What to remember, in sentences that stand on their own") }),
      async execute({ content }: { content: string }) {
        const labels = { session, origin: "agent:ai-sdk", wait: true };
        const { promoted, held, rejected } = await scope.remember({ role: "agent", content }, labels);
        return { promoted: promoted.map(brief), held: held.map(brief), rejected: rejected.map(brief) };
      },
    },
  };
}
