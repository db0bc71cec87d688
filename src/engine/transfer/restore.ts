import type { Payloads, SealedEntry } from "../../domain/entry.ts";
import { MemvouchError } from "../../domain/errors.ts";
import { parseInput } from "../../domain/input.ts";
import type { Memory } from "../../domain/memory.ts";
import { otherEnd } from "../../domain/revision.ts";
import { inTenant, type Scope, scopeOf } from "../../domain/scope.ts";
import { buildAll } from "../build/build.ts";
import { storeVerdicts } from "../build/recompare.ts";
import { withUnbuilt } from "../build/rederive.ts";
import type { Engine } from "../engine.ts";
import { erase, planErasure, scrub, type Target } from "../erase/erasure.ts";
import { type Reach, reachSchema } from "../reach.ts";
import type { ScopeState } from "../state/scope-state.ts";
import { type ExportedScope, readExport } from "./export-reader.ts";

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

async function merge(engine: Engine, scope: Scope, { entries, verdicts, usage }: ExportedScope): Promise<number> {
  const before = await engine.scopes.open(scope);
  await engine.vectors.check(before.head);
  const known = new Set(await before.read(() => entries.flatMap(({ id }) => (before.record(id) ? id : []))));
  const { added, erased } = await engine.scopes.write(scope, async (write) => {
    const fresh = await write.read((state) => entries.filter((entry) => isNew(state, entry)));
    const ids = new Set(entries.flatMap(erasedBy));
    const state = ids.size > 0 ? await withUnbuilt(await write.fork(), engine.policy) : await write.fork();
    const plan = await state.read(() => planErasure(state, erasedIn(state, entries, ids)));
    await erase(write, plan, engine.now(), { actor: { role: "import" } });
    // An entry can have been erased after it was exported, and before the export ended.
    await write.append(
      fresh.map((entry) => (ids.has(entry.id) ? { ...entry, payload: undefined, salt: undefined } : entry)),
    );
    if (scope.subject === undefined && plan.evidence.length > 0 && hasNoMessage(await write.whole()))
      await write.eraseSubject();
    return { added: fresh.length, erased: plan.records.length > 0 };
  });
  if (erased) await scrub(engine, { subject: scope.subject === undefined });
  const built = await buildAll(engine, scope);
  const isAdded = ({ evidence }: Memory): boolean => !known.has(evidence.id);
  await storeVerdicts(engine, scope, (await built.read(() => withImported(verdicts, built))).filter(isAdded));
  if (added === entries.length) {
    const used = await built.read(() => usage.filter(({ memory }) => built.memory(memory)));
    await engine.store.transaction(scope, (transaction) => transaction.addUsage(used));
  }
  return added;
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

function erasedBy({ type, payload }: SealedEntry): readonly string[] {
  return type === "erasure" && payload ? (JSON.parse(payload) as Payloads["erasure"]).entries : [];
}

/** What an export's erasures have taken, which goes from this store's copy too: whole entries, and parts of messages. */
function erasedIn(state: ScopeState, entries: readonly SealedEntry[], ids: ReadonlySet<string>): Target {
  const remainders = entries.flatMap((entry) => (ids.has(entry.id) ? [] : (remainderIn(entry) ?? [])));
  const survivors = new Map(remainders.map(({ standsFor, survivors = [] }) => [standsFor, survivors]));
  const survives = ({ evidence, span }: Memory): boolean =>
    survivors.get(evidence.id)?.some((kept) => kept.span.start <= span.start && span.end <= kept.span.end) ?? false;
  return {
    evidence: [...ids].flatMap((id) => (survivors.has(id) ? [] : (state.ledger.evidence(id) ?? []))),
    memories: [...ids].flatMap((id) => state.memoriesOf(id)).filter((memory) => !survives(memory)),
    records: [...ids].flatMap((id) => state.record(id) ?? []).filter(({ type }) => type !== "evidence"),
  };
}

function remainderIn({ type, payload }: SealedEntry): Payloads["evidence"] | undefined {
  const evidence = type === "evidence" && payload ? (JSON.parse(payload) as Payloads["evidence"]) : undefined;
  return evidence?.standsFor === undefined ? undefined : evidence;
}

function isNew(state: ScopeState, entry: SealedEntry): boolean {
  const { id, refDigest } = entry;
  if (state.record(id) || (refDigest !== undefined && state.recordWithRef(refDigest))) return false;
  // A store that has the message makes a remainder of its own, which also leaves out what it has erased itself.
  return !state.record(remainderIn(entry)?.standsFor ?? id);
}
