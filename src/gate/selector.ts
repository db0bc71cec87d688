import type { Candidate } from "../domain/memory.ts";
import type { Selector } from "../domain/policy.ts";
import { matchesOrigin } from "../domain/policy-origin.ts";

/** Whether a policy rule is about this candidate or memory. */
export function selects(
  selector: Selector,
  { evidence, kind }: Pick<Candidate, "evidence" | "kind">,
  classifications: readonly string[] = [],
): boolean {
  return (
    (selector.channel?.includes(evidence.channel) ?? true) &&
    (selector.kind?.includes(kind) ?? true) &&
    (selector.classification?.some((label) => classifications.includes(label)) ?? true) &&
    (selector.origin?.some((pattern) => matchesOrigin(pattern, evidence.origin)) ?? true)
  );
}
