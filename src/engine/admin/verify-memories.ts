import type { Evidence } from "../../domain/evidence.ts";
import { groupBy } from "../../domain/group-by.ts";
import type { Memory } from "../../domain/memory.ts";
import { pace } from "../../domain/pace.ts";
import type { Scope } from "../../domain/scope.ts";
import { isPossible } from "../../gate/rules.ts";
import type { ChainFault } from "../../ledger/chain-check.ts";
import { Ledger } from "../../ledger/ledger.ts";
import { EMPTY_HEAD, type MemoryRow } from "../../ports/store.ts";
import type { Engine } from "../engine.ts";
import { fromRow, matchesChecksum } from "../state/memory-row.ts";

/**
 * Checks a scope's stored memories against its ledger. It decides nothing afresh, since they may come from another
 * policy or another release, and asks only what holds under all of them.
 */
export async function memoryFaults(engine: Engine, scope: Scope): Promise<ChainFault[]> {
  const { head, entries, memories } = await engine.store.changesSince(scope, EMPTY_HEAD);
  const ledger = new Ledger();
  for (const entry of entries) {
    if (entry.seq <= head.built) ledger.add(entry);
    await pace();
  }
  const rowsAt = groupBy(memories, ({ seq }) => seq);
  const reviews = new Map(
    ledger
      .directives("review")
      .filter(({ seq, payload }) => !payload.resolves && !ledger.isUndone(seq))
      .map(({ payload }) => [payload.memory, payload.verdict]),
  );
  const faults: ChainFault[] = [];
  for (const evidence of ledger.evidence.values()) {
    const { seq } = evidence;
    const problem = problemIn(evidence, rowsAt.get(seq) ?? [], (memory) => isDecidedSo(memory, ledger, reviews));
    if (problem) faults.push({ seq, problem });
    rowsAt.delete(seq);
    await pace();
  }
  for (const seq of rowsAt.keys()) faults.push({ seq, problem: "a memory has no message behind it" });
  return faults.sort((a, b) => a.seq - b.seq);
}

function problemIn(evidence: Evidence, rows: MemoryRow[], isSound: (memory: Memory) => boolean): string | undefined {
  let units: Memory[];
  try {
    units = rows.map((row) => fromRow(row, evidence));
  } catch {
    return "one of its memories cannot be read";
  }
  if (!units.every(isSound)) return "a memory's outcome or trust is not what the ledger and its rule allow";
  const checks = rows.map((row) => matchesChecksum(row, rows.length));
  if (checks.includes(false)) return "one of its memories was altered or removed: a checksum does not match";
  if (checks.includes(true)) return undefined;
  // With no checksum to go by, a lost row shows as words that belong to no unit.
  const gaps = [...units, undefined].map((unit, i) => evidence.content.slice(units[i - 1]?.span.end, unit?.span.start));
  return gaps.some((gap) => /\p{L}/u.test(gap)) ? "one of its memories is missing" : undefined;
}

function isDecidedSo({ id, evidence, decision }: Memory, ledger: Ledger, reviews: Map<string, string>): boolean {
  const { outcome, rule, trust } = decision;
  if (!isPossible(decision)) return false;
  if (outcome !== "promoted") return true;
  const mayBeUsers =
    evidence.channel === "user" || evidence.channel === "agent" || evidence.authored || evidence.reworded;
  if ((trust === "user" && !mayBeUsers) || (rule === "own-words" && evidence.channel !== "user")) return false;
  if (rule === "approved") return reviews.get(id) === "approved";
  return reviews.get(id) !== "rejected" && !ledger.isUndone(evidence.seq);
}
