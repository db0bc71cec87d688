import type { Memory } from "../../domain/memory.ts";
import type { Scope } from "../../domain/scope.ts";
import type { LanguageModel } from "../../ports/language-model.ts";
import { batchesOf, PROMPT_VERSION } from "../../propose/model/prompt.ts";
import { type Engine, languageModelOf } from "../engine.ts";
import { openReader, type ScopeView } from "../read/reader.ts";
import { isPromoted } from "../state/filing.ts";
import type { Receipt } from "../write/receipt.ts";
import { record } from "../write/record.ts";
import { proposeCues } from "./cues.ts";
import { callIn, EXTRACTIONS, type Extraction, sumOf, tally } from "./extraction.ts";
import { allStand, type BatchResult, readBatch } from "./read-batch.ts";

export interface ExtractedReceipt extends Receipt {
  readonly extraction: Extraction;
}

/** Has the model read the messages of a receipt, and adds what it proposed. A model's failure is reported, not thrown. */
export async function extract(engine: Engine, scope: Scope, receipt: Receipt): Promise<ExtractedReceipt> {
  const llm = languageModelOf(engine);
  const reader = await openReader(engine, scope, {});
  const units = await reader.state.read(() => unreadUnits(reader, new Set(receipt.evidence.map(({ id }) => id))));
  const results: BatchResult[] = [];
  let { seq } = receipt;
  for (const batch of batchesOf(units)) {
    // What was erased during an earlier call is not sent to the model.
    if (!(await engine.scopes.read(scope, (state) => allStand(state, batch)))) continue;
    const result = await readBatch(engine, scope, llm, batch);
    results.push(result);
    seq = await recordCall(engine, scope, batch, summarise(llm, [result]));
    // The adapter has retried already, and each further batch would wait as long again.
    if (result.error !== undefined) break;
  }
  const error = results.at(-1)?.error;
  if (error !== undefined) {
    engine.notify({ type: "warning", message: `The messages are saved, but the model could not read them: ${error}` });
  } else await proposeCues(engine, scope, units);
  const receipts = [receipt, ...results.flatMap((result) => result.receipt ?? [])];
  return {
    evidence: receipt.evidence,
    promoted: receipts.flatMap(({ promoted }) => promoted),
    held: receipts.flatMap(({ held }) => held),
    rejected: receipts.flatMap(({ rejected }) => rejected),
    seq,
    extraction: { ...summarise(llm, results), ...(error !== undefined && { error }) },
  };
}

/** Has the model read whatever it has not yet read in full: what it failed on, and what came before there was one. */
export async function extractUnread(engine: Engine, scope: Scope): Promise<ExtractedReceipt> {
  const { state } = await openReader(engine, scope, {});
  const messages = (await state.whole({ memories: false })).everyRecord().filter(({ type }) => type === "evidence");
  const evidence = messages.map(({ id }) => ({ id, status: "known" as const }));
  const empty = { evidence, promoted: [], held: [], rejected: [], seq: state.head.seq };
  return { ...(await extract(engine, scope, empty)), evidence: [] };
}

/** The model is shown the user's own promoted words and nothing else, so no planted text reaches it. */
function unreadUnits({ state, refusal }: ScopeView, evidence: ReadonlySet<string>): Memory[] {
  const units = [...evidence]
    .flatMap((id) => state.memoriesOf(id))
    .filter((unit) => isPromoted(unit) && unit.decision.trust === "user" && !unit.evidence.authored && !refusal(unit));
  const first = units.reduce((least, unit) => Math.min(least, unit.evidence.seq), state.head.seq);
  const read = new Set(
    state.ledger.notesAfter(EXTRACTIONS, first).flatMap((note) => {
      const { status, units: shown } = callIn(note);
      return status === "complete" ? shown : [];
    }),
  );
  return units.filter(({ id }) => !read.has(id));
}

function summarise(llm: LanguageModel, results: readonly BatchResult[]): Extraction {
  const faults = results.flatMap((result) => result.faults);
  const isAnyUsable = results.some((result) => result.usable > 0 || result.faults.length === 0);
  return {
    status: faults.length === 0 ? "complete" : isAnyUsable ? "partial" : "failed",
    model: llm.id,
    prompt: PROMPT_VERSION,
    proposed: results.reduce((sum, { receipt }) => sum + (receipt?.evidence.length ?? 0), 0),
    faults: tally(faults),
    ...sumOf(results),
  };
}

async function recordCall(engine: Engine, scope: Scope, batch: readonly Memory[], call: Extraction): Promise<number> {
  engine.activity.count(scope, "modelCalls", call.calls);
  engine.activity.count(scope, "modelTokens", call.inputTokens + call.outputTokens);
  const faults = Object.values(call.faults).reduce((sum, count) => sum + count, 0);
  engine.activity.count(scope, "invalidWrites", faults);
  const units = batch.map(({ id }) => id);
  const payload = { collection: EXTRACTIONS, key: units[0] ?? "", value: { ...call, units } };
  // A write would bring back a subject that was erased while the model ran.
  const state = await record(engine, scope, ({ head }) =>
    head.subject === undefined ? [] : [{ type: "note", payload }],
  );
  return state.head.seq;
}
