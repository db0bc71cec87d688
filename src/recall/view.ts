import type { MemoryView, Source } from "../domain/item.ts";
import type { Memory } from "../domain/memory.ts";
import { type Instant, type Period, toDay, toIso } from "../domain/time.ts";
import { heldFrom } from "./arbitrate/timeline.ts";
import type { Validity } from "./hit.ts";

export function viewOf(memory: Memory, validity: Validity): MemoryView {
  const { evidence } = memory;
  const { occurrences } = validity;
  const days = occurrences.flatMap((said) => said.dates.map((period) => toDays(period, said.evidence.utcOffset)));
  return {
    id: occurrences[0].id,
    text: memory.text,
    kind: memory.kind,
    status: validity.status,
    trust: memory.decision.trust,
    about: memory.about,
    classifications: memory.decision.classifications,
    sources: [memory, ...occurrences.filter((other) => other !== memory)].map(sourceOf),
    observedAt: toIso(evidence.at),
    learnedAt: toIso(evidence.recordedAt),
    validFrom: toIso(heldFrom(memory)),
    validTo: optionalIso(validity.validTo),
    expiresAt: optionalIso(evidence.expiresAt),
    dates: [...new Set(days)],
    supersededBy: validity.supersededBy?.id,
    metadata: evidence.metadata && structuredClone(evidence.metadata),
  };
}

export function sourceOf({ evidence, span }: Memory): Source {
  const { id, ref, channel, at, name, origin, session } = evidence;
  return { id, ref, channel, at: toIso(at), name, origin, session, span: { ...span } };
}

function toDays({ from, to }: Period, utcOffset: number): string {
  const first = toDay(from, utcOffset);
  const last = toDay(Math.max(from, to - 1), utcOffset);
  return first === last ? first : `${first}/${last}`;
}

function optionalIso(instant: Instant | undefined): string | undefined {
  return instant === undefined ? undefined : toIso(instant);
}
