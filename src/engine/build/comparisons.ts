import { MemvouchError, messageOf } from "../../domain/errors.ts";
import type { Candidate } from "../../domain/memory.ts";
import type { Notify } from "../../domain/notice.ts";
import { type Comparison, RELATIONS } from "../../domain/revision.ts";
import type { Scope } from "../../domain/scope.ts";
import { needsEmbedding } from "../../gate/gate.ts";
import type { Place } from "../../indexing/postings.ts";
import type { Comparer } from "../../ports/comparer.ts";
import { isRevisable } from "../../revise/excerpt.ts";
import { plainComparer } from "../../revise/plain/comparer.ts";
import { byCosine, PROBE, type Screen, screenFor, TRAINED_DIMENSIONS } from "../../revise/screen.ts";
import { type ComparisonMethod, type ExcerptPair, findVerdicts, type Opinion } from "../../revise/verdicts.ts";
import type { Engine } from "../engine.ts";
import type { ScopeState } from "../state/scope-state.ts";
import { foreseenDecision } from "./derive.ts";
import { pairingContextFor } from "./pairing-context.ts";
import { secondOpinions } from "./second-opinions.ts";

/** Comparing a pair takes several times as long as embedding a message, so the model is given few pairs. */
const WITH_MODEL = {
  readsRuns: true,
  runsPerMessage: 24,
  firstPairs: 3,
  leastPromise: -3,
  widerPairs: 12,
  doubt: 0.2,
};
const WITHOUT_MODEL: ComparisonMethod = {
  readsRuns: false,
  runsPerMessage: Infinity,
  firstPairs: 24,
  widerPairs: 0,
  doubt: 0,
  leastPromise: -Infinity,
  compare: (pairs) => ask(plainComparer, pairs),
};

/** The comparer as the engine uses it: it may be absent or failing, and then only plain wordings are read. */
export class Comparisons {
  readonly #comparer?: Comparer;
  readonly #notify: Notify;
  #screen?: Screen;
  #isFailing = false;

  constructor(comparer: Comparer | undefined, notify: Notify) {
    this.#comparer = comparer;
    this.#notify = notify;
  }

  get isConfigured(): boolean {
    return this.#comparer !== undefined;
  }

  get isWorking(): boolean {
    return this.isConfigured && !this.#isFailing;
  }

  /**
   * The same units, with their verdicts. Each is compared with the scope's memories and with the units before it. A long job
   * says which memories are `waiting` their turn. Models run here, so no transaction may be open.
   */
  async attach<T extends Candidate>(
    engine: Engine,
    scope: Scope,
    state: ScopeState,
    units: readonly T[],
    waiting?: ReadonlySet<Place>,
  ): Promise<T[]> {
    const revisable = new Set(units.filter(isRevisable));
    if (revisable.size === 0) return [...units];
    const standing = await state.read(() => [...revisable].filter((unit) => mayStand(engine, state, unit)));
    const arrivals = new Map(standing.map((unit) => [unit.id, unit]));
    const context = await pairingContextFor(state, units, standing, waiting);
    const comparer = this.#comparer;
    const byModel =
      comparer &&
      (await findVerdicts(
        [...arrivals.values()],
        { ...context, screen: await this.#screenFor(engine, [...arrivals.values()]) },
        {
          ...WITH_MODEL,
          compare: (pairs) => this.#askModel(comparer, pairs),
          reconsider: secondOpinions(engine, scope, state),
        },
      ).catch((error) => this.#warn(error)));
    const verdicts =
      byModel ?? (await findVerdicts([...arrivals.values()], { ...context, screen: byCosine }, WITHOUT_MODEL));
    return units.map((unit) => {
      if (!revisable.has(unit)) return unit;
      // A unit that still lacks its vector may have missed some pairs, so it stays marked as uncompared.
      const lacksVector = engine.vectors.id !== undefined && !unit.embedding && needsEmbedding(unit);
      const isCompared = byModel && arrivals.has(unit.id) && !lacksVector;
      return { ...unit, verdicts: verdicts.get(unit.id), uncompared: isCompared ? undefined : true };
    });
  }

  async #askModel(comparer: Comparer, pairs: readonly ExcerptPair[]): Promise<Opinion[]> {
    if (pairs.length === 0) return [];
    const opinions = await ask(comparer, pairs);
    this.#isFailing = false;
    return opinions;
  }

  #warn(error: unknown): undefined {
    const message = `${messageOf(error)} Until the revision model is there only plainly worded changes are noticed. What is stored meanwhile is compared later, or by \`memvouch reindex\`.`;
    if (!this.#isFailing) this.#notify({ type: "warning", message });
    this.#isFailing = true;
    return undefined;
  }

  async #screenFor({ vectors }: Engine, units: readonly Candidate[]): Promise<Screen> {
    if (!this.#screen && units.some(({ embedding }) => embedding?.length === TRAINED_DIMENSIONS)) {
      const probe = await vectors.ofPassage(PROBE);
      this.#screen = probe && screenFor(probe);
    }
    return this.#screen ?? byCosine;
  }
}

async function ask(comparer: Comparer, pairs: readonly ExcerptPair[]): Promise<Opinion[]> {
  const comparisons = await comparer.compare(
    pairs.map(({ earlier, later }) => ({ earlier: earlier.statement, later: later.statement })),
  );
  const isSound = ({ relation, probability }: Comparison): boolean =>
    RELATIONS.includes(relation) && probability >= 0 && probability <= 1;
  if (comparisons.length !== pairs.length || !comparisons.every(isSound)) {
    const message = `The comparer ${comparer.id} must return a relation and a probability from 0 to 1 for each pair.`;
    throw new MemvouchError("MODEL_FAILED", message);
  }
  return comparisons.map(({ relation, probability, safety, elliptical, news }) => ({
    relation,
    probability,
    safety: safety || undefined,
    elliptical: elliptical || undefined,
    news: news || undefined,
    model: comparer.id,
  }));
}

/** Most of what tools return is long, and never becomes memory. */
function mayStand({ policy }: Engine, state: ScopeState, unit: Candidate): boolean {
  const { channel } = unit.evidence;
  return (channel !== "tool" && channel !== "system") || foreseenDecision(state, policy, unit).outcome !== "rejected";
}
