import type { Access, ScopedMemory } from "../index.ts";

/** Probes and strategy notes repeat their sources, so a reader from whom any part of those is withheld does not get them. */
export async function mayReadAll(scope: ScopedMemory, evidence: readonly string[], access: Access): Promise<boolean> {
  for (const id of evidence) {
    const [entry] = (await scope.ledger({ id, limit: 1, ...access })).items;
    if (entry?.message?.withheld) return false;
  }
  return true;
}
