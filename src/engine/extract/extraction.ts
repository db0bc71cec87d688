import type { Recorded } from "../../domain/entry.ts";
import type { ReplyFault } from "../../propose/model/reply.ts";

/** The collection of notes in which each call is recorded. They hold ids and counts, and none of anyone's words. */
export const EXTRACTIONS = "memvouch/extractions";

export type Fault = ReplyFault | "model-error" | "erased";

export interface Spend {
  readonly calls: number;
  readonly inputTokens: number;
  readonly outputTokens: number;
}

/** How the model's reading of some messages went. Their evidence is saved whatever this says. */
export interface Extraction extends Spend {
  /** "partial": some of the output was usable. "failed": none was. Either is read again on a retry. */
  readonly status: "complete" | "partial" | "failed";
  readonly model: string;
  readonly prompt: string;
  /** How many statements were new, and so were put before the gate. */
  readonly proposed: number;
  /** How many times each thing went wrong. */
  readonly faults: Partial<Record<Fault, number>>;
  /** Why the model could not be used. It is not recorded, as a server's message can quote the request. */
  readonly error?: string;
}

/** One call as its note keeps it, with the ids of the units that the model was shown. */
export type RecordedCall = Omit<Extraction, "error"> & { readonly units: readonly string[] };

export function callIn({ payload }: Recorded<"note">): RecordedCall {
  return payload.value as unknown as RecordedCall;
}

export function sumOf(spends: Iterable<Spend>): Spend {
  const total = { calls: 0, inputTokens: 0, outputTokens: 0 };
  for (const { calls, inputTokens, outputTokens } of spends) {
    total.calls += calls;
    total.inputTokens += inputTokens;
    total.outputTokens += outputTokens;
  }
  return total;
}

export function tally(faults: readonly Fault[]): Extraction["faults"] {
  const counts: Extraction["faults"] = {};
  for (const fault of faults) counts[fault] = (counts[fault] ?? 0) + 1;
  return counts;
}
