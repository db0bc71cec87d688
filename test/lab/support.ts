import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import {
  caseFile,
  type Dataset,
  type EvaluateOptions,
  evaluate,
  type MemorySystem,
  type Remembered,
  type Result,
} from "../../src/lab/index.ts";

/** A directory that holds these files until the test ends. What is not text or bytes is written as JSON. */
export function directoryWith(files: Record<string, unknown> = {}): string {
  const directory = mkdtempSync(join(tmpdir(), "memvouch-lab-"));
  onTestFinished(() => rmSync(directory, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, name)), { recursive: true });
    const isRaw = typeof content === "string" || content instanceof Uint8Array;
    writeFileSync(join(directory, name), isRaw ? content : JSON.stringify(content));
  }
  return directory;
}

export function written(content: unknown, name = "cases.yaml"): Dataset {
  return caseFile(join(directoryWith({ [name]: content }), name));
}

export function oneCase(messages: unknown[], questions: unknown[]): Dataset {
  return written({ cases: [{ conversations: messages.map((message) => ({ messages: [message] })), questions }] });
}

export interface Faults {
  /** The memories that a message becomes. */
  write?: (text: string) => string[];
  retrieve?: (memories: Remembered[], query: string) => Remembered[];
  ids?: boolean;
}

/** Keeps and returns everything, but for the faults that it is given. */
export function plainSystem({
  write = (text) => [text],
  retrieve = (all) => all,
  ids = true,
}: Faults = {}): MemorySystem {
  return {
    name: "plain",
    async open() {
      const memories: Remembered[] = [];
      return {
        async storeConversation({ messages }) {
          for (const { content, ref } of messages) {
            memories.push(...write(content).map((text) => (ids ? { text, refs: [ref] } : { text })));
          }
        },
        retrieveMemories: async ({ query }) => retrieve(memories, query),
        getAllMemories: async () => memories,
      };
    },
  };
}

export async function resultOf(
  dataset: Dataset,
  system: MemorySystem,
  options: Partial<EvaluateOptions> = {},
): Promise<Result> {
  return (await evaluate({ datasets: [dataset], systems: [system], ...options })).datasets[0].results[0];
}

export function valuesOf(result: Result): Record<string, number> {
  return Object.fromEntries(result.figures.map(({ name, value }) => [name, Number(value.toFixed(4))]));
}
