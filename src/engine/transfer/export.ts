import { pace } from "../../util/pace.ts";
import type { Engine } from "../engine.ts";
import { type Reach, scopesIn } from "../reach.ts";
import { ledgerPages } from "../state/ledger-pages.ts";
import { lookThrough, positions } from "../state/paging.ts";
import { EXPORT_VERSION, type ExportLine } from "./export-format.ts";

/** The ledgers themselves, proofs and tombstones included, and the verdicts of models. All else is rebuilt from them on import. */
export async function* exportLines(engine: Engine, reach: Reach = {}): AsyncGenerator<ExportLine> {
  await engine.activity.flush();
  yield { memvouch: "export", version: EXPORT_VERSION };
  let done = 0;
  for await (const scope of scopesIn(engine, reach)) {
    for await (const { head, entries } of ledgerPages(engine, scope)) {
      if (entries[0]?.seq === 1) yield { line: "scope", key: scope.key, tenant: scope.tenant, subject: head.subject };
      for (const entry of entries) {
        yield { line: "entry", ...entry, payload: entry.payload && JSON.parse(entry.payload) };
        await pace();
      }
      done += entries.length;
      engine.notify({ type: "progress", task: "Exporting", unit: "items", done });
    }
    const state = await engine.scopes.open(scope);
    const memories = lookThrough(state, positions(1, state.head.built, 1), (at, seqs) =>
      seqs.flatMap((seq) => at.memoriesAt(seq)),
    );
    for await (const { id, verdicts = [] } of memories)
      if (verdicts.length > 0) yield { line: "verdicts", memory: id, verdicts: structuredClone([...verdicts]) };
    for (const usage of await engine.store.usage(scope)) yield { line: "usage", ...usage };
  }
  yield { line: "end" };
}
