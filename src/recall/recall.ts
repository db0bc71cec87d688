import type { RecalledItem } from "../domain/item.ts";
import type { Memory } from "../domain/memory.ts";
import type { Query } from "../domain/query.ts";
import type { TraceEntry } from "../domain/trace.ts";
import type { Reranker } from "../ports/reranker.ts";
import { arbitrate } from "./arbitrate/arbitrate.ts";
import { calibrate } from "./calibrate/calibrate.ts";
import { consult, type Judge, type JudgeReport } from "./calibrate/judge/consult.ts";
import { unitsAround } from "./calibrate/passages.ts";
import { DEFAULT_STRICTNESS, isServed, PRIORITY, type RecallVerdict } from "./calibrate/verdict.ts";
import { withVersions } from "./calibrate/versions.ts";
import { type ContextEntry, compile } from "./compile/compile.ts";
import { SECTIONS, sectionOf } from "./compile/sections.ts";
import { withoutEchoes } from "./echo.ts";
import type { TaughtExample } from "./examples/taught.ts";
import { type Understanding, understandingWith } from "./examples/understanding.ts";
import type { Drop, Hit } from "./hit.ts";
import { Interpreter } from "./interpretation.ts";
import { overviewAskedFor } from "./overview/asked-for.ts";
import { PROFILE_SECTIONS } from "./overview/profile.ts";
import { pinnedHits, withPins } from "./pins.ts";
import { retrieve } from "./rank/retrieve.ts";
import type { RecallIndex } from "./recall-index.ts";
import { readRequest } from "./request.ts";
import { leadsFor } from "./retellings.ts";
import { standingHitsFor } from "./standing.ts";

export interface RecallSettings {
  readonly budgetTokens: number;
  /** By default, that of words alone. */
  readonly understanding?: Understanding;
  readonly lessons?: readonly TaughtExample[];
  /** From 0, which serves whatever might help, to 1, which serves only what surely does. */
  readonly strictness?: number;
  /** Whether the trace is to have every signal, which costs a tenth of a recall. */
  readonly explains?: boolean;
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
  readonly judgeReport?: JudgeReport;
}

/** About what a short line costs. It tells how many messages a budget could hold. */
const TOKENS_A_LINE = 25;
const MESSAGES = { least: 20, most: 1000 };

/** What belongs in a prompt for a request: retrieve, arbitrate, calibrate, compile. */
export async function recallFromIndex(
  index: RecallIndex,
  asked: Query,
  settings: RecallSettings,
): Promise<Recollection> {
  const { understanding = understandingWith() } = settings;
  const { budgetTokens, strictness = DEFAULT_STRICTNESS, reranker, judge, pinned = [] } = settings;
  const limit = Math.min(MESSAGES.most, Math.max(MESSAGES.least, Math.ceil(budgetTokens / TOKENS_A_LINE)));
  const { lookup, search, timeline } = index;
  const request = await readRequest(search, withoutEchoes(asked), understanding, settings.lessons ?? []);
  const { query } = request;
  const interpreter = new Interpreter(search, understanding, query.admits);
  const [ranked, leads, standing] = await Promise.all([
    retrieve(search, query, { limit, reranker, request: request.search }),
    leadsFor(index, query),
    standingHitsFor(request, search),
  ]);
  const found = merged(merged(ranked, leads), standing);
  const pins = await lookup.read(() => pinnedHits(pinned, timeline, asked));
  const hits = merged(
    merged(found, pins),
    await lookup.read(() => unitsAround([...found, ...pins], search, interpreter, query)),
  );
  const { kept, dropped } = await lookup.read(() => arbitrate(hits, query, timeline, "recall"));
  const local = await calibrate(kept, request, { index, interpreter, strictness });
  const { verdicts: judged = local, judgeReport } = judge ? await consult(judge, withVersions(local), request) : {};
  const overview = await overviewAskedFor(index, request, interpreter, pinned);
  const verdicts = withOverview(withVersions(withPins(judged, pins)), overview);
  const served = verdicts.filter(isServed).sort((a, b) => b.priority - a.priority);
  const wanted = await lookup.read(() =>
    served.map(
      (verdict): ContextEntry => ({
        ...verdict,
        section: verdict.section ?? sectionOf(verdict),
        exceptions:
          verdict.influence === "control"
            ? verdict.hit.validity.occurrences.flatMap((saying) => interpreter.qualifiersOf(saying))
            : undefined,
      }),
    ),
  );
  const { shown, ...compiled } = compile(wanted, ALL_SECTIONS, budgetTokens);
  return { ...compiled, trace: traceOf(verdicts, shown, dropped, settings.explains ?? false), judgeReport };
}

const ALL_SECTIONS = [...PROFILE_SECTIONS, ...Object.values(SECTIONS)];

/** An overview takes the place of what the request's own words found. Pins, and wishes about every reply, stay. */
function withOverview(verdicts: RecallVerdict[], overview: readonly ContextEntry[]): RecallVerdict[] {
  if (overview.length === 0) return verdicts;
  const members = new Set(overview.map(({ hit }) => hit.validity.occurrences[0]));
  const pins = verdicts.filter(({ priority }) => priority === PRIORITY.pinned);
  const pinned = new Set(pins.map(({ hit }) => hit.validity.occurrences[0]));
  const stays = ({ hit, use, priority }: RecallVerdict): boolean =>
    (use === "guidance" || priority === PRIORITY.pinned) && !members.has(hit.validity.occurrences[0]);
  const asVerdict = (entry: ContextEntry, at: number): RecallVerdict => {
    const priority = pinned.has(entry.hit.validity.occurrences[0]) ? PRIORITY.pinned : PRIORITY.taste + 1 / (at + 1);
    return {
      ...entry,
      use: "evidence",
      reason: "part of the overview that was asked for",
      priority,
      maxStrictness: 1,
      signals: [],
    };
  };
  return [...verdicts.filter(stays), ...overview.slice(0, MESSAGES.most).map(asVerdict)];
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

function traceOf(
  verdicts: readonly RecallVerdict[],
  shown: ReadonlySet<Memory>,
  dropped: readonly Drop[],
  inFull: boolean,
): TraceEntry[] {
  const weighed = verdicts.map((verdict): TraceEntry => {
    const { memory, score } = verdict.hit;
    const signals: Record<string, number> = inFull ? Object.assign({}, ...verdict.signals, verdict.hit.signals) : {};
    if (shown.has(memory) || !isServed(verdict)) signals.servedUpTo = verdict.maxStrictness;
    const { id, text } = memory;
    // What is served goes by the id that its item has, which is that of its first saying.
    if (shown.has(memory))
      return {
        id: verdict.hit.validity.occurrences[0].id,
        text,
        score,
        signals,
        influence: verdict.influence,
        reason: verdict.reason,
      };
    const droppedAt = isServed(verdict) ? "compile" : "calibrate";
    const reason = isServed(verdict) ? `no room in the budget (${verdict.reason})` : verdict.reason;
    return { id, text, score, signals, influence: "ignore", reason, droppedAt };
  });
  // The first saying, if it lost to a later one, takes that one's id in turn.
  const winners = new Map(
    verdicts.flatMap(({ hit }) => (shown.has(hit.memory) ? [[hit.validity.occurrences[0], hit.memory]] : [])),
  );
  const unweighed = dropped.map(({ hit: { memory, score, signals }, step, reason }): TraceEntry => {
    return {
      id: (winners.get(memory) ?? memory).id,
      text: memory.text,
      score,
      signals,
      influence: "ignore",
      reason,
      droppedAt: step,
    };
  });
  const isDropped = ({ droppedAt }: TraceEntry): number => (droppedAt ? 1 : 0);
  return [...weighed, ...unweighed].sort((a, b) => isDropped(a) - isDropped(b) || b.score - a.score);
}
