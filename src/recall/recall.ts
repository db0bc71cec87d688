import type { RecalledItem } from "../domain/item.ts";
import type { Memory } from "../domain/memory.ts";
import type { Query } from "../domain/query.ts";
import type { TraceEntry } from "../domain/trace.ts";
import type { Reranker } from "../ports/reranker.ts";
import { arbitrate } from "./arbitrate/arbitrate.ts";
import { DEFAULT_STRICTNESS } from "./calibrate/bars.ts";
import { calibrate } from "./calibrate/calibrate.ts";
import { consult, type Judge, type Judging } from "./calibrate/judge/consult.ts";
import { readRequest } from "./calibrate/request.ts";
import { unitsAround } from "./calibrate/rules/passages.ts";
import { withVersions } from "./calibrate/rules/versions.ts";
import { isServed, type Verdict } from "./calibrate/verdict.ts";
import { compile } from "./compile/compile.ts";
import { withoutEchoes } from "./echo.ts";
import type { Drop, Hit } from "./hit.ts";
import { pinnedHits, withPins } from "./pins.ts";
import { retrieve } from "./rank/retrieve.ts";
import type { RecallIndex } from "./recall-index.ts";

export interface RecallSettings {
  readonly budgetTokens: number;
  /** From 0, which serves whatever might help, to 1, which serves only what surely does. */
  readonly strictness?: number;
  readonly pinned?: readonly Memory[];
  readonly reranker?: Reranker;
  /** A language model that goes over the local verdicts. They stand if it fails. */
  readonly judge?: Judge;
}

export interface Recollection {
  /** Text for a prompt; empty when nothing helps. */
  readonly context: string;
  readonly tokens: number;
  /** Exactly what `context` shows, line by line. */
  readonly items: RecalledItem[];
  /** What became of every unit that was considered: those served come first. */
  readonly trace: TraceEntry[];
  /** What the judge cost and whether it was heeded, if one was given. */
  readonly judging?: Judging;
}

/** About what a short line costs. It tells how many messages a budget could hold. */
const TOKENS_A_LINE = 25;
const MESSAGES = { least: 20, most: 1000 };

/** What belongs in a prompt for a request: retrieve, arbitrate, calibrate, compile. */
export async function recall(index: RecallIndex, asked: Query, settings: RecallSettings): Promise<Recollection> {
  const query = withoutEchoes(asked);
  const { budgetTokens, strictness = DEFAULT_STRICTNESS, reranker, judge, pinned = [] } = settings;
  const limit = Math.min(MESSAGES.most, Math.max(MESSAGES.least, Math.ceil(budgetTokens / TOKENS_A_LINE)));
  const request = readRequest(query);
  const ranked = await retrieve(index.search, query, { limit, reranker });
  const leads = await index.retellings.leads(query, index.timeline);
  const found = merged(merged(ranked, leads), index.standing.nominate(request));
  const pins = pinnedHits(pinned, index.timeline, asked);
  const hits = merged(merged(found, pins), unitsAround([...found, ...pins], index.search, query));
  const { kept, dropped } = arbitrate(hits, query, index.timeline, "recall");
  const local = calibrate(kept, request, index.search, strictness);
  const { verdicts: judged = local, judging } = judge ? await consult(judge, local, request) : {};
  const verdicts = pins.length > 0 ? withVersions(withPins(judged, pins)) : judged;
  const { shown, ...compiled } = compile(verdicts.filter(isServed), budgetTokens);
  return { ...compiled, trace: traceOf(verdicts, shown, dropped), judging };
}

/** One hit for each memory, with the signals of both lists. */
function merged(first: readonly Hit[], second: readonly Hit[]): Hit[] {
  const hits = new Map(first.map((hit) => [hit.memory, hit]));
  for (const hit of second) {
    const known = hits.get(hit.memory);
    hits.set(hit.memory, known ? { ...known, signals: { ...hit.signals, ...known.signals } } : hit);
  }
  return [...hits.values()];
}

function traceOf(verdicts: readonly Verdict[], shown: ReadonlySet<Verdict>, dropped: readonly Drop[]): TraceEntry[] {
  const weighed = verdicts.map((verdict): TraceEntry => {
    const { memory, score } = verdict.hit;
    const signals: Record<string, number> = Object.assign({}, verdict.signals, verdict.hit.signals);
    if (shown.has(verdict) || !isServed(verdict)) signals.servedUpTo = verdict.upTo;
    const { id, text } = memory;
    if (shown.has(verdict)) return { id, text, score, signals, influence: verdict.influence, reason: verdict.reason };
    const droppedAt = isServed(verdict) ? "compile" : "calibrate";
    const reason = isServed(verdict) ? `no room in the budget (${verdict.reason})` : verdict.reason;
    return { id, text, score, signals, influence: "ignore", reason, droppedAt };
  });
  const unweighed = dropped.map(({ hit: { memory, score, signals }, step, reason }): TraceEntry => {
    return { id: memory.id, text: memory.text, score, signals, influence: "ignore", reason, droppedAt: step };
  });
  const isDropped = ({ droppedAt }: TraceEntry): number => (droppedAt ? 1 : 0);
  return [...weighed, ...unweighed].sort((a, b) => isDropped(a) - isDropped(b) || b.score - a.score);
}
