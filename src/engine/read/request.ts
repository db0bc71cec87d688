import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { filledTextSchema, instantOf, localTimeOf, parseInput, timeSchema } from "../../domain/input.ts";
import { STATUSES } from "../../domain/item.ts";
import { LIMITS } from "../../domain/limits.ts";
import type { Memory } from "../../domain/memory.ts";
import type { Query } from "../../domain/query.ts";
import type { Scope } from "../../domain/scope.ts";
import type { TraceEntry } from "../../domain/trace.ts";
import { understandingWith } from "../../recall/examples/understanding.ts";
import { compileFilter, filterSchema, narrowingOf, type Objection } from "../../recall/filter.ts";
import type { RecallSettings } from "../../recall/recall.ts";
import { openRecallIndex, type RecallIndex } from "../../recall/recall-index.ts";
import type { Embedding } from "../../vectors/embedding.ts";
import { catchUpOnVectors } from "../build/backlog.ts";
import type { Engine } from "../engine.ts";
import { cuesIn } from "../extract/cues.ts";
import type { ScopeState } from "../state/scope-state.ts";
import { awaitFreshness, freshnessSchema, type Staleness, stalenessOf } from "./freshness.ts";
import { openReader, readerSchema, type ScopeView } from "./reader.ts";

export const querySchema = filledTextSchema(LIMITS.queryCharacters);

export const requestSchema = z.object({
  now: timeSchema.optional().describe('The time that "last week" in the query counts from (default: now)'),
  asOf: timeSchema.optional().describe("Answer with what held at this time"),
  effort: z.enum(["fast", "thorough"]).default("fast").describe('"thorough" adds the reranker, if the store has one'),
  statuses: z.array(z.enum(STATUSES)).readonly().optional().describe("Only memories with these statuses"),
  ...filterSchema.shape,
  ...readerSchema.shape,
  ...freshnessSchema.shape,
});

/** Enough to show why a memory is missing, without listing a whole scope. */
const FILTERED_KEPT = 50;
/** An embedder reads only so much, and in a long request the question comes first or last. */
const EMBEDDED_CHARACTERS = 1000;
/** A longer request names a subject of its own. */
const LONGEST_FOLLOW_UP = 80;

type Examples = Pick<RecallSettings, "understanding" | "lessons">;

export interface PreparedRequest extends ScopeView {
  readonly query: Query;
  readonly index: RecallIndex;
  /** Search does without them. */
  readonly examples?: Examples;
  readonly staleness: Staleness;
  /** Fills as ranking meets memories that the filter refuses. */
  readonly filtered: ReadonlyMap<string, TraceEntry>;
  /** Whether anything has been erased, or any permission has changed, since it was prepared. */
  isOvertaken(): Promise<boolean>;
}

/** Readies a search or recall: the scope as the caller may see it, and the query with its vector and filter. */
export async function prepareRequest(
  engine: Engine,
  scope: Scope,
  input: string,
  options: z.output<typeof requestSchema> & { recent?: Query["recent"] },
  purpose: "search" | "recall",
): Promise<PreparedRequest> {
  const text = parseInput(querySchema, input, "query");
  const { at: now, utcOffset } =
    options.now === undefined ? { at: engine.now(), utcOffset: 0 } : localTimeOf(options.now);
  const asOf = instantOf(options.asOf);
  const filter = compileFilter(options);
  const open = (): Promise<ScopeView> => openReader(engine, scope, options);
  const first = await open();
  await awaitFreshness(engine, first.scope, options);
  const before = text.length <= LONGEST_FOLLOW_UP && options.recent?.findLast(({ role }) => role === "user")?.content;
  const [embedding, embeddingBefore] = await embedQueries(engine, first, before ? [text, before] : [text]);
  const examples = purpose === "recall" ? await examplesFor(engine, first, embedding) : undefined;
  // Opened again, so that nothing is served that was erased or withdrawn while the embedder ran.
  const reader = await open();
  const { state } = reader;
  engine.vectors.join(state.head, embedding);

  const isPermitted = (memory: Memory): boolean => reader.refusal(memory) === undefined;
  const unwanted: Objection = (memory) => {
    if (memory.shelf === "archived") return "archived";
    if (purpose === "recall" && memory.shelf === "hidden") return "hidden for want of use";
    if (!options.statuses) return filter(memory);
    const { status } = reader.state.timeline.validity(memory, { now, asOf, admits: isPermitted });
    return options.statuses.includes(status) ? filter(memory) : `it is ${status}`;
  };
  const filtered = new Map<string, TraceEntry>();
  const admits = (memory: Memory): boolean => {
    const refused = reader.refusal(memory);
    const reason = refused ?? unwanted(memory);
    if (reason !== undefined && filtered.size < FILTERED_KEPT) {
      const text = refused ? "" : memory.text;
      filtered.set(memory.id, {
        id: memory.id,
        text,
        score: 0,
        signals: {},
        influence: "ignore",
        reason,
        droppedAt: "filter",
      });
    }
    if (reason === undefined) filtered.delete(memory.id);
    return reason === undefined;
  };
  const termsOf = ({ head, ledger }: ScopeState): unknown => [head.erased, ledger.consents, ledger.grants];
  const terms = termsOf(state);
  return {
    ...reader,
    isOvertaken: async () => !isDeepStrictEqual(termsOf((await open()).state), terms),
    staleness: await stalenessOf(reader.state, engine.now()),
    filtered,
    index: await openRecallIndex(state),
    examples,
    query: {
      text,
      embedding,
      embeddingBefore,
      subject: reader.scope.subject,
      now,
      utcOffset,
      asOf,
      recent: options.recent ?? [],
      admits,
      permits: isPermitted,
      mayAdmit: await state.read(() => narrowingOf(options, state)),
    },
  };
}

async function embedQueries(
  engine: Engine,
  { scope, state }: ScopeView,
  texts: readonly string[],
): Promise<Embedding[]> {
  if (state.head.built === 0) return [];
  await engine.vectors.check(state.head);
  const half = EMBEDDED_CHARACTERS / 2;
  const embeddings = await engine.vectors.ofQueries(
    texts.map((text) => (text.length > EMBEDDED_CHARACTERS ? `${text.slice(0, half)} ${text.slice(-half)}` : text)),
  );
  await catchUpOnVectors(engine, scope, state);
  return embeddings;
}

async function examplesFor(
  engine: Engine,
  { scope, state }: ScopeView,
  embedding: Embedding | undefined,
): Promise<Examples> {
  const understanding = embedding ? await engine.examples.understanding() : understandingWith();
  const lessons = await engine.lessons.of(engine, scope.tenant, understanding);
  return { understanding, lessons: [...lessons, ...(await state.read(() => cuesIn(state, understanding)))] };
}
