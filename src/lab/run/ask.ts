import { countTokens } from "../../text/tokens/count.ts";
import { isWanted, type Question } from "../case.ts";
import { type Figure, recallAt } from "../score/figures.ts";
import { excessOf, OVER_USE, UNDER_USE } from "../score/influence.ts";
import { attempt, type Examiners, type JudgedAnswer } from "../score/judge.ts";
import { type Finding, findingsOf, type Observation, STAGES, type Stage } from "../score/observation.ts";
import { type ScoreSum, sum } from "../score/statistics.ts";
import { type Remembered, type StoreUnderTest, servedAsList } from "../system.ts";
import { type Miss, missOf } from "./miss.ts";
import type { EvalSettings } from "./settings.ts";

/** A filled store, and all that is needed to score a question put to it. */
export interface Bench {
  readonly store: StoreUnderTest;
  readonly stored: readonly Remembered[];
  readonly conversationOf: (memory: Remembered) => readonly string[];
  readonly figures: readonly Figure[];
  readonly settings: EvalSettings;
  readonly examiners?: Examiners;
}

export interface QuestionResult {
  readonly category: string;
  readonly scores: Readonly<Record<string, ScoreSum>>;
  /** Absent where there is nothing to find and nothing to judge. */
  readonly stage?: Stage | "passed";
  /** One for each k of the sweep. */
  readonly sweep: readonly { readonly recall?: ScoreSum; readonly tokens: number }[];
  /** One for each strictness. */
  readonly lean: readonly { readonly over?: ScoreSum; readonly under?: ScoreSum }[];
  readonly servedTokens: number;
  readonly retrieveMilliseconds: number;
  readonly serveMilliseconds?: number;
  readonly attempt?: Omit<JudgedAnswer, "reply">;
  readonly miss?: Miss;
}

const SERVED_BY_DEFAULT = 5;
/** Deep enough to reach five conversations when the first few fill the top places. */
const CONVERSATION_DEPTH = 100;

export async function timed<T>(work: () => Promise<T>): Promise<[T, number]> {
  const start = performance.now();
  return [await work(), performance.now() - start];
}

export async function askQuestion(question: Question, bench: Bench): Promise<QuestionResult> {
  const { store, stored, settings, examiners } = bench;
  const { text: query, now, recent } = question;
  const { k, budgetTokens } = settings;
  const retrieve = async (depth: number): Promise<readonly Remembered[]> =>
    (await store.retrieveMemories({ query, k: depth, now })).slice(0, depth);
  const [retrieved, retrieveMilliseconds] = await timed(() => retrieve(k));
  const depth = Math.max(...settings.sweep, SERVED_BY_DEFAULT, question.conversations ? CONVERSATION_DEPTH : 0);
  const deep = depth > k ? await retrieve(depth) : retrieved;
  const [own, serveMilliseconds] = await timed(async () => store.serve?.({ query, now, recent, budgetTokens }));
  const served = own ?? servedAsList((k < SERVED_BY_DEFAULT ? deep : retrieved).slice(0, SERVED_BY_DEFAULT));
  const shown = own ?? servedAsList(retrieved);

  const behaviour = { stored, retrieved, served, shown: shown.items };
  const conversations = [...new Set(deep.flatMap(bench.conversationOf))];
  const observation = { question, findings: findingsOf(question, behaviour), served, conversations };
  const changed = (change: Partial<typeof behaviour>): Observation => ({
    ...observation,
    findings: findingsOf(question, { ...behaviour, stored: [], ...change }),
  });

  const tokens = deep.slice(0, settings.sweep.at(-1)).map((memory) => tokensIn(memory, memory.text));
  const sweep = settings.sweep.map((each) => ({
    recall: tally(recallAt(each), each === k ? observation : changed({ retrieved: deep.slice(0, each) })),
    tokens: sum(tokens.slice(0, each)),
  }));
  const lean = [];
  for (const strictness of settings.strictness) {
    const adjusted = changed({
      served: (await store.serve?.({ query, now, recent, budgetTokens, strictness })) ?? served,
    });
    lean.push({ over: tally(OVER_USE, adjusted), under: tally(UNDER_USE, adjusted) });
  }

  const tried = examiners && question.answer ? await attempt(question, shown.context, examiners) : undefined;
  const stage = stageOf(observation.findings, tried?.correct);
  const scored = bench.figures.flatMap((figure) => {
    const scores = tally(figure, observation);
    return scores ? [{ figure, scores }] : [];
  });
  const flawless =
    (stage ?? "passed") === "passed" &&
    observation.findings.every((finding) => excessOf(finding) === 0) &&
    scored.every(({ figure, scores }) => scores[0] === (figure.lowerIsBetter ? 0 : scores[1]));
  return {
    category: question.category,
    scores: Object.fromEntries(scored.map(({ figure, scores }) => [figure.name, scores])),
    stage,
    sweep,
    lean,
    servedTokens: tokensIn(served, served.context),
    retrieveMilliseconds,
    serveMilliseconds: own && serveMilliseconds,
    attempt: tried && { correct: tried.correct, tokens: tried.tokens },
    miss: flawless ? undefined : missOf(observation, retrieved, stage, tried?.reply),
  };
}

function tally(figure: Figure, observation: Observation): ScoreSum | undefined {
  const scores = figure.scores(observation).map(Number);
  return scores.length > 0 ? [sum(scores), scores.length] : undefined;
}

/**
 * The earliest stage at which a wanted fact was lost. The loss counts even if the answer was right, which is then luck.
 */
function stageOf(findings: readonly Finding[], correct: boolean | undefined): QuestionResult["stage"] {
  const wanted = findings.filter(isWanted);
  const lost = STAGES.find((stage) => wanted.some((finding) => finding.lostAt === stage));
  if (lost) return lost;
  if (correct === false) return "reasoning";
  return wanted.length > 0 || correct ? "passed" : undefined;
}

const counted = new WeakMap<object, number>();

/**
 * Caches token counts, since a baseline returns the same objects for many questions and a context can be a million
 * tokens.
 */
function tokensIn(holder: object, text: string): number {
  const tokens = counted.get(holder) ?? countTokens(text);
  counted.set(holder, tokens);
  return tokens;
}
