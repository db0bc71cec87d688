import type { SealedEntry } from "../../domain/entry.ts";
import { MemvouchError } from "../../domain/errors.ts";
import { parseInput } from "../../domain/input.ts";
import type { Memory } from "../../domain/memory.ts";
import { otherEnd } from "../../domain/revision.ts";
import { inTenant, type Scope, scopeOf } from "../../domain/scope.ts";
import { buildAll } from "../build/build.ts";
import { storeVerdicts } from "../build/recompare.ts";
import { withUnbuilt } from "../build/rederive.ts";
import type { Engine } from "../engine.ts";
import { erase, scrub } from "../erase/erasure.ts";
import { type Reach, reachSchema } from "../reach.ts";
import type { ScopeState } from "../state/scope-state.ts";
import { type Channels, replaceByCopies } from "../write/reassign.ts";
import { type ExportedScope, readExport } from "./export-reader.ts";
import { copiesNeeded, erasedBy, lacks, planImportedErasure, requireOwnEntriesSpared } from "./merging.ts";

const BY_IMPORT = { actor: { role: "import" } };

export interface Restored {
  readonly scopes: number;
  readonly added: number;
  /** Entries that the store had already, or had erased. */
  readonly known: number;
}

/** Imports an export. Each ledger returns to its own tenant and subject, unless `into` names others. */
export async function restore(
  engine: Engine,
  lines: AsyncIterable<unknown> | Iterable<unknown>,
  into: Reach = {},
): Promise<Restored> {
  const { tenant, subject } = parseInput(reachSchema, into, "options");
  const restored = { scopes: 0, added: 0, known: 0 };
  let exports: AsyncIterable<ExportedScope> | ExportedScope[] = readExport(lines);
  if (subject !== undefined) exports = await onlyOne(exports);
  for await (const exported of exports) {
    const added = await merge(engine, destination(exported.scope, tenant, subject), exported);
    restored.scopes += 1;
    restored.added += added;
    restored.known += exported.entries.length - added;
    engine.notify({ type: "progress", task: "Importing", unit: "items", done: restored.added + restored.known });
  }
  return restored;
}

async function onlyOne(exports: AsyncIterable<ExportedScope>): Promise<ExportedScope[]> {
  const all: ExportedScope[] = [];
  for await (const exported of exports) {
    if (all.push(exported) === 1) continue;
    throw new MemvouchError(
      "INVALID_INPUT",
      "The export holds several subjects, which cannot go into one. Leave the subject out.",
    );
  }
  return all;
}

function destination(from: Scope, tenant = from.tenant, subject?: string): Scope {
  return subject === undefined ? inTenant(from, tenant) : scopeOf(tenant, subject);
}

async function merge(engine: Engine, scope: Scope, exported: ExportedScope): Promise<number> {
  const { entries } = exported;
  await engine.vectors.check((await engine.scopes.open(scope)).head);
  const ids = new Set(entries.flatMap(erasedBy));
  await followCopies(engine, scope, entries, ids);
  const { fresh, erased } = await engine.scopes.write(scope, async (write) => {
    const fresh = await write.read((state) => entries.filter((entry) => lacks(state, entry)));
    await write.read((state) => requireOwnEntriesSpared(state, entries, fresh));
    const state = ids.size > 0 ? await withUnbuilt(await write.fork(), engine.policy) : await write.fork();
    const plan = await state.read(() => planImportedErasure(state, entries, ids));
    await erase(write, plan, engine.now(), BY_IMPORT);
    // An entry can have been erased after it was exported, and before the export ended.
    await write.append(
      fresh.map((entry) => (ids.has(entry.id) ? { ...entry, payload: undefined, salt: undefined } : entry)),
    );
    if (scope.subject === undefined && plan.evidence.length > 0 && hasNoMessage(await write.whole()))
      await write.eraseSubject();
    return { fresh, erased: plan.records.length > 0 };
  });
  if (erased) await scrub(engine, scope, { subject: scope.subject === undefined });
  await addVerdicts(engine, scope, exported, new Set(fresh.map(({ id }) => id)));
  await addUsage(engine, scope, exported);
  return fresh.length;
}

/** It comes before the export's tombstones are stored, so that an import which is cut short does it again. */
async function followCopies(
  engine: Engine,
  scope: Scope,
  entries: readonly SealedEntry[],
  erased: ReadonlySet<string>,
): Promise<void> {
  const needed = (state: ScopeState): Channels => copiesNeeded(state, entries, erased);
  if (erased.size === 0 || (await engine.scopes.read(scope, needed)).size === 0) return;
  await buildAll(engine, scope);
  await engine.scopes.read(scope, (state) =>
    requireOwnEntriesSpared(
      state,
      entries,
      entries.filter((entry) => lacks(state, entry)),
    ),
  );
  await replaceByCopies(engine, scope, needed, BY_IMPORT);
}

/** A memory that was here already takes them only if it has not been compared, as after an import that was cut short. */
async function addVerdicts(
  engine: Engine,
  scope: Scope,
  { verdicts }: ExportedScope,
  added: ReadonlySet<string>,
): Promise<void> {
  const state = await buildAll(engine, scope);
  const memories = await state.read(() => withImported(verdicts, state));
  await storeVerdicts(
    engine,
    scope,
    memories.filter(({ evidence, uncompared }) => added.has(evidence.id) || uncompared),
  );
}

/** Only for memories with no use here, so that importing twice counts nothing twice. */
async function addUsage(engine: Engine, scope: Scope, { usage }: ExportedScope): Promise<void> {
  await engine.activity.flush();
  const counted = new Set((await engine.store.usage(scope)).map(({ memory }) => memory));
  const missing = await engine.scopes.read(scope, (state) =>
    usage.filter(({ memory }) => !counted.has(memory) && state.memory(memory)),
  );
  await engine.store.transaction(scope, (transaction) => transaction.addUsage(missing));
}

/** The memories that were exported with verdicts. Those take the place of the ones just reached on the same pairs. */
function withImported(imported: ExportedScope["verdicts"], state: ScopeState): Memory[] {
  return [...imported].flatMap(([id, verdicts]) => {
    const memory = state.memory(id);
    if (!memory) return [];
    const compared = new Set(verdicts.map((verdict) => otherEnd(verdict, id)));
    const others = memory.verdicts?.filter((verdict) => !compared.has(otherEnd(verdict, id))) ?? [];
    return { ...memory, verdicts: [...verdicts, ...others] };
  });
}

function hasNoMessage(whole: ScopeState): boolean {
  return whole.everyRecord().every(({ seq }) => !whole.evidenceAt(seq));
}
