import { byTimeSaid } from "./evidence.ts";
import type { Candidate } from "./memory.ts";

/** The reason on a link from words such as "Actually, it's Thursday", which mean little without what they correct. */
export const BARE_CORRECTION = "a correction of what was just said";

/** Orders units by when they were said, and within a message by their place. */
export function inOrderSaid(a: Candidate, b: Candidate): number {
  return byTimeSaid(a.evidence, b.evidence) || a.span.start - b.span.start;
}
