import { createHash } from "node:crypto";
import { z } from "zod";
import { filledTextSchema, nameSchema, parseInput } from "../domain/input.ts";
import { type Access, LIMITS, MemvouchError, type Note, type ScopedMemory } from "../index.ts";
import { fold } from "../text/terms/terms.ts";
import { evidenceOf, memoriesNamed } from "./sources.ts";
import { mayReadAll } from "./visibility.ts";

const COLLECTION = "memvouch/probes";
const MOST_PROBES = 200;

export const probeSchema = z.strictObject({
  question: filledTextSchema(500).describe("A question that the user may ask"),
  answer: filledTextSchema(200).describe("A word or phrase that the recalled text must contain"),
  sources: z.array(nameSchema).min(1).max(LIMITS.listLength).describe("The memories or messages that answer it"),
  heldOut: z.boolean().default(false).describe("Never shown to the agent, and used to judge its strategy"),
});
export type ProbeInput = z.input<typeof probeSchema>;

export interface Probe {
  readonly id: string;
  readonly question: string;
  readonly answer: string;
  readonly heldOut: boolean;
  /** The messages that answer it. It is erased with any of them. */
  readonly evidence: readonly string[];
}

export interface ProbeResult extends Probe {
  readonly found: boolean;
  /** Why not. */
  readonly reason?: string;
}

/** Stored questions that show what recall cannot find. */
export interface Probes {
  add(probe: ProbeInput, access?: Access): Promise<Probe>;
  remove(id: string): Promise<void>;
  list(): Promise<Probe[]>;
  /** Asks them all, or only those that are or are not held out. */
  run(options?: Access & { heldOut?: boolean }): Promise<ProbeResult[]>;
}

export function probes(scope: ScopedMemory): Probes {
  const list = async (): Promise<Probe[]> => (await scope.notes.list(COLLECTION)).items.map(toProbe);
  return {
    list,
    async add(input, access) {
      const { sources, ...probe } = parseInput(probeSchema, input, "probe");
      const evidence = evidenceOf(await memoriesNamed(scope, sources, access));
      // A held-out probe has a key of its own, so that an agent can neither overwrite nor detect one.
      const id = createHash("sha256").update(`${probe.heldOut}${probe.question}`).digest("hex").slice(0, 12);
      const alike = (await list()).filter((other) => other.heldOut === probe.heldOut && other.id !== id);
      if (alike.length >= MOST_PROBES) {
        throw new MemvouchError("LIMIT_EXCEEDED", `A subject keeps at most ${MOST_PROBES} such probes. Remove one.`);
      }
      await scope.notes.set({ collection: COLLECTION, key: id, value: { ...probe, evidence }, cites: evidence });
      return { id, ...probe, evidence };
    },
    async remove(id) {
      await scope.notes.set({ collection: COLLECTION, key: id, value: null });
    },
    async run({ heldOut, ...access } = {}) {
      const results: ProbeResult[] = [];
      for (const probe of await list()) {
        if (probe.heldOut !== (heldOut ?? probe.heldOut) || !(await mayReadAll(scope, probe.evidence, access)))
          continue;
        results.push(await runProbe(scope, probe, access));
      }
      return results;
    },
  };
}

function toProbe({ key, value }: Note): Probe {
  return { id: key, ...(value as unknown as Omit<Probe, "id">) };
}

export async function runProbe(scope: ScopedMemory, probe: Probe, access: Access = {}): Promise<ProbeResult> {
  const { items, trace } = await scope.explain(probe.question, access);
  const answers = ({ text }: { text: string }): boolean => fold(text).includes(fold(probe.answer.trim()));
  if (items.some(answers)) return { ...probe, found: true };
  const dropped = trace.find(answers);
  const reason = dropped ? `dropped at ${dropped.droppedAt}: ${dropped.reason}` : "no memory with the answer was found";
  return { ...probe, found: false, reason };
}
