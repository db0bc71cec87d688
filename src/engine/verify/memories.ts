import type { Evidence } from "../../domain/evidence.ts";
import type { Memory } from "../../domain/memory.ts";
import type { Scope } from "../../domain/scope.ts";
import { isPossible } from "../../gate/rules.ts";
import type { ChainFault } from "../../ledger/chain-check.ts";
import type { Ledger } from "../../ledger/ledger.ts";
import type { MemoryRow, ScopeReader } from "../../ports/store.ts";
import { chunks } from "../../util/chunks.ts";
import { groupBy } from "../../util/group-by.ts";
import { pace } from "../../util/pace.ts";
import type { Engine } from "../engine.ts";
import { fromRow, rowMatchesChecksum } from "../state/memory-row.ts";
import { positions } from "../state/paging.ts";
import { ScopeState } from "../state/scope-state.ts";
import { indexFaults } from "./indexes.ts";

const PAGE = 200;

/** Checks a scope's stored memories against its ledger, and its indexes against both. */
export async function memoryFaults(engine: Engine, scope: Scope): Promise<ChainFault[]> {
  const reader = engine.store.reader(scope);
  const { version } = await reader.head();
  const faults = await faultsIn(reader);
  // A write that came between two pages looks like a fault, so then it is all read again under the lock.
  const isDoubtful = faults.length > 0 && (await reader.head()).version !== version;
  return isDoubtful ? engine.store.transaction(scope, faultsIn) : faults;
}

async function faultsIn(reader: ScopeReader): Promise<ChainFault[]> {
  const head = await reader.head();
  const stateAt = (seq: number): ScopeState => new ScopeState({ ...head, seq }, (work) => work(reader));
  const faults = await rowFaults(reader, await stateAt(head.built).whole({ memories: false }), stateAt(head.seq));
  return faults.length > 0 ? faults : indexFaults(reader, await stateAt(head.seq).whole());
}

/** It decides nothing afresh, since the rows may come from another policy or another release, and asks only what holds under all. */
async function rowFaults(reader: ScopeReader, built: ScopeState, all: ScopeState): Promise<ChainFault[]> {
  const faults: ChainFault[] = [];
  for (const seqs of chunks([...positions(1, all.head.seq, 1)], PAGE)) {
    const rowsAt = groupBy((await reader.fetch({ seqs })).memories, ({ seq }) => seq);
    for (const seq of seqs) {
      const rows = rowsAt.get(seq) ?? [];
      // What is left of a message can have been built before the entry that holds it.
      const isAhead = rows.length > 0 && seq <= built.head.seq;
      const evidence = built.evidenceAt(seq) ?? (isAhead ? await all.read(() => all.evidenceAt(seq)) : undefined);
      const problem = evidence
        ? problemIn(evidence, rows, (memory) => isDecidedSo(memory, built.ledger))
        : rows.length > 0 && "a memory has no message behind it";
      if (problem) faults.push({ seq, problem });
      await pace();
    }
  }
  return faults;
}

function problemIn(evidence: Evidence, rows: MemoryRow[], isSound: (memory: Memory) => boolean): string | undefined {
  let units: Memory[];
  try {
    units = rows.map((row) => fromRow(row, evidence));
  } catch {
    return "one of its memories cannot be read";
  }
  if (!units.every(isSound)) return "a memory's outcome or trust is not what the ledger and its rule allow";
  const checks = rows.map((row) => rowMatchesChecksum(row, rows.length));
  if (checks.includes(false)) return "one of its memories was altered or removed: a checksum does not match";
  if (checks.includes(true)) return undefined;
  // With no checksum to go by, a lost row shows as words that belong to no unit.
  const gaps = [...units, undefined].map((unit, i) => evidence.content.slice(units[i - 1]?.span.end, unit?.span.start));
  return gaps.some((gap) => /\p{L}/u.test(gap)) ? "one of its memories is missing" : undefined;
}

function isDecidedSo({ id, evidence, decision }: Memory, ledger: Ledger): boolean {
  const { outcome, rule, trust } = decision;
  if (!isPossible(decision)) return false;
  if (outcome !== "promoted") return true;
  const mayBeUsers =
    evidence.channel === "user" || evidence.channel === "agent" || evidence.authored || evidence.reworded;
  if ((trust === "user" && !mayBeUsers) || (rule === "own-words" && evidence.channel !== "user")) return false;
  const review = ledger.reviewInForce(id);
  if (rule === "approved") return review?.verdict === "approved";
  return review?.verdict !== "rejected" && !ledger.isUndone(evidence.seq);
}
