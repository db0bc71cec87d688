import { isFirstHand } from "../../domain/memory.ts";
import { DAY } from "../../domain/time.ts";
import { groupBy } from "../../util/group-by.ts";
import { STATEMENTS } from "../examples/format.ts";
import type { Traits } from "../examples/understanding.ts";
import type { Likeness } from "../examples/vector-bank.ts";
import type { Interpretation } from "../interpretation.ts";
import { chanceOfQuestion, type RecallRequest } from "../request.ts";
import type { AnalysedHit } from "./analysed-hit.ts";

/** What the scorer knows of one memory and one request. Each is about 0 for nothing, and about 1 for much. */
export type CalibrationSignals = Readonly<Record<string, number>>;

// biome-ignore format: a list of names reads best as a paragraph
const WITHOUT_VECTORS = [
  "question", "list", "work", "general", "forOthers", "score", "behindBestScore", "sharedWords", "exampleWords",
  "closestWords", "health", "limit", "aversion", "rule", "liking", "fact", "event", "idle", "asking", "stranger", "mentioned", "secondHand", "record", "beside", "recent", "time",
];
/** docs/calibration.md says what each one is. */
export const SIGNALS = {
  byWords: WITHOUT_VECTORS,
  byVector: [...WITHOUT_VECTORS, "direct", "strong", "closest", "area", "behindBestExample", "behindBestDirect"],
};

export interface Measured {
  readonly signals: CalibrationSignals;
  /** Absent where the embedder cannot read the memory or the request. */
  readonly byVector?: CalibrationSignals;
}

/** Measures of likeness are counted in deviations of unrelated pairs, which is the same scale for every embedder. */
const DEVIATIONS = 5;
const MOST_DEVIATIONS = 10;
const RAREST_AREA = 0.001;
const NEARBY_TURNS = 2;
const SEASON = 120 * DAY;

/** The traits given to what the assistant or a document said: it always counts as an event, whatever its wording. */
const REPORTED = Object.fromEntries(STATEMENTS.labels.map((label) => [label, Number(label === "event")])) as Traits;

export function measureSignals(units: readonly AnalysedHit[], request: RecallRequest): Measured[] {
  const likenesses = units.map((unit) => bestOfVersions(unit, (version) => likenessOf(version, request)));
  const best = (of: (at: number) => number): number => Math.max(0, ...units.map((_, at) => of(at)));
  const bestScore = best((at) => units[at]?.hit.score ?? 0);
  const bestStrong = best((at) => likenesses[at]?.strong ?? 0);
  const bestDirect = best((at) => likenesses[at]?.direct ?? 0);
  const { intent } = request;
  const wordings = units.map((unit) => bestOfVersions(unit, ({ terms }) => request.nearWords.likenessOf(terms)));
  const besides = besideEach(units, (at) => meritOf(likenesses[at] ?? wordings[at]));
  const times = units.map(({ memory }) => memory.evidence.at);
  const [first, last] = [Math.min(...times), Math.max(...times)];
  return units.map((unit, at) => {
    const { hit, memory, ofOther, referred } = unit;
    const traits = isFirstHand(memory) ? unit.traits : REPORTED;
    const words = wordings[at] as Likeness;
    const likeness = likenesses[at];
    // One literal with no spread: V8 builds it ten times as fast.
    const signals = {
      question: chanceOfQuestion(intent),
      list: intent.list,
      work: intent.task + intent.formal,
      general: intent.world + intent.chat,
      forOthers: intent.others,
      score: hit.score,
      behindBestScore: bestScore - hit.score,
      sharedWords: Math.sqrt(words.direct),
      exampleWords: Math.sqrt(words.strong),
      closestWords: Math.sqrt(words.closest),
      health: traits.health,
      limit: traits.limit,
      aversion: traits.aversion,
      rule: traits.rule + traits.procedure,
      liking: traits.liking,
      fact: traits.fact + traits.plan,
      event: traits.event,
      idle: traits.opinion + traits.wish + traits.supposing + traits.remark,
      asking: traits.question + traits.request,
      secondHand: Number(!isFirstHand(memory)),
      record: Number(memory.evidence.key !== undefined),
      beside: besides[at] as number,
      // Within a few weeks, the order in which things were said tells nothing.
      recent: (memory.evidence.at - last) / Math.max(last - first, SEASON),
      time: hit.signals.time ?? 0,
      stranger: referred ? 0 : ofOther,
      mentioned: Number(referred !== undefined),
    };
    if (!likeness) return { signals };
    const { direct, strong, closest } = likeness;
    const area = 1 - Math.log(Math.max(RAREST_AREA, sharedArea(unit, request))) / Math.log(RAREST_AREA);
    return {
      signals,
      byVector: {
        direct,
        strong,
        closest,
        area,
        behindBestExample: bestStrong - strong,
        behindBestDirect: bestDirect - direct,
      },
    };
  });
}

function sharedArea(unit: AnalysedHit, { nearVectors }: RecallRequest): number {
  return Math.max(
    ...[unit, ...unit.predecessors].map(({ embedding }) => (embedding && nearVectors?.sharesArea(embedding)) ?? 0),
  );
}

function meritOf(likeness: Likeness | undefined): number {
  return likeness ? (likeness.direct + likeness.strong) / 2 : -Infinity;
}

/** For each memory, the best merit among what was said just around it. Talk often names its subject only once. */
function besideEach(units: readonly AnalysedHit[], meritAt: (at: number) => number): number[] {
  const bySession = groupBy(units.keys(), (at) => units[at]?.memory.evidence.session);
  return units.map(({ memory: { evidence } }, at) =>
    (bySession.get(evidence.session) ?? []).reduce((best, other) => {
      const { seq, id } = (units[other] as AnalysedHit).memory.evidence;
      const isNear =
        id === evidence.id || (evidence.session !== undefined && Math.abs(seq - evidence.seq) <= NEARBY_TURNS);
      return other !== at && isNear ? Math.max(best, meritAt(other)) : best;
    }, 0),
  );
}

function bestOfVersions<Found extends Likeness | undefined>(
  unit: AnalysedHit,
  compare: (version: Interpretation) => Found,
): Found {
  return unit.predecessors
    .map(compare)
    .reduce((best, other) => (meritOf(other) > meritOf(best) ? other : best), compare(unit));
}

function likenessOf(
  { embedding }: Interpretation,
  { nearVectors, understanding }: RecallRequest,
): Likeness | undefined {
  const unrelated = understanding.vectors?.unrelated;
  if (!embedding || !nearVectors || !unrelated) return undefined;
  const raw = nearVectors.likenessOf(embedding);
  const scaled = (name: keyof Likeness): number =>
    Math.min(MOST_DEVIATIONS, (raw[name] - unrelated[name].mean) / unrelated[name].deviation) / DEVIATIONS;
  return { direct: scaled("direct"), strong: scaled("strong"), closest: scaled("closest") };
}
