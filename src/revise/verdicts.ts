import type { Candidate } from "../domain/memory.ts";
import { type Comparison, isChange, otherEnd, type PairVerdict } from "../domain/revision.ts";
import { groupBy } from "../util/group-by.ts";
import { pace } from "../util/pace.ts";
import { type Excerpt, excerptOf, runsOf } from "./excerpt.ts";
import { isSure } from "./links.ts";
import { Pairer, type Pairing, type PairingContext } from "./pairing.ts";
import { mayMerge } from "./repeats.ts";
import { isOvertaken } from "./timing.ts";

export interface ExcerptPair {
  readonly earlier: Excerpt;
  readonly later: Excerpt;
}

/** A comparison, and the name of the comparer that made it. */
export type Opinion = Comparison & Pick<PairVerdict, "model">;

/** A way of comparing, and how much of it a new statement is worth. */
export interface ComparisonMethod {
  compare(pairs: readonly ExcerptPair[]): Promise<readonly Opinion[]>;
  /** Has another look at the pairs on which `compare` was unsure. */
  reconsider?(pairs: readonly ExcerptPair[], opinions: readonly Opinion[]): Promise<readonly Opinion[]>;
  /** Whether it can read several sentences at once. */
  readonly readsRuns: boolean;
  /** Bounds the cost of a very long message. */
  readonly runsPerMessage: number;
  /** How many pairs a run gets at first, of those that have the least promise, and how many more if it is news. */
  readonly firstPairs: number;
  readonly leastPromise: number;
  readonly widerPairs: number;
  /**
   * How much the log odds of a change fall with each point of promise by which a pair is behind the best of its run. A
   * comparer sees one pair, and not that the message is far likelier to be about another.
   */
  readonly doubt: number;
}

interface AnsweredPair {
  readonly pairing: Pairing;
  readonly pair: ExcerptPair;
  readonly opinion: Opinion;
}

/** How many times the same sentence of one message is looked up. */
const MOST_REPEATS = 8;
/** A pair this little behind the best is not doubted. One that is doubted more than this could not be believed. */
const DOUBT = { slack: 0.5, most: 3.2 };

/** Compares new units with the memories that they may bear on, and gives the verdicts by the id of the new unit. */
export async function findVerdicts(
  arrivals: readonly Candidate[],
  context: PairingContext,
  method: ComparisonMethod,
): Promise<Map<string, PairVerdict[]>> {
  const inquiry = new Inquiry(context, method);
  const answers = await inquiry.answers(arrivals);
  const verdicts = answers.filter(counts).map((answer) => ({ holder: answer.pairing.arrival.id, answer }));
  return new Map(
    Array.from(
      groupBy(verdicts, ({ holder }) => holder),
      ([id, held]) => [id, held.map(({ answer }) => toVerdict(answer))],
    ),
  );
}

class Inquiry {
  readonly #context: PairingContext;
  readonly #method: ComparisonMethod;
  readonly #pairer: Pairer;
  readonly #runs = new Map<string, readonly Candidate[]>();
  readonly #bestPromises = new Map<string, number>();
  readonly #asked = new Set<string>();

  constructor(context: PairingContext, method: ComparisonMethod) {
    this.#context = context;
    this.#method = method;
    this.#pairer = new Pairer(context);
  }

  async answers(arrivals: readonly Candidate[]): Promise<AnsweredPair[]> {
    const { firstPairs, leastPromise, widerPairs } = this.#method;
    const rankings: Pairing[][] = [];
    const sought = withFewRepeats(arrivals);
    await this.#pairer.prepare(sought);
    for (const units of groupBy(sought, (unit) => this.#runKey(unit)).values()) {
      const ranked = this.#distinct((await Promise.all(units.map((unit) => this.#pairer.pairingsOf(unit)))).flat());
      if (ranked[0]) this.#bestPromises.set(this.#runKey(ranked[0].arrival), ranked[0].promise);
      const credible = ranked
        .slice(0, firstPairs + widerPairs)
        .filter((pairing) => this.#doubtOf(pairing) < DOUBT.most);
      rankings.push(credible);
      await pace();
    }
    const chosen: Pairing[] = [];
    const spare = new Map<string, Pairing[]>();
    for (const ranked of mostPromising(rankings, this.#method.runsPerMessage)) {
      const worthwhile = ranked.slice(0, firstPairs).filter(({ promise }) => promise >= leastPromise);
      chosen.push(...worthwhile);
      spare.set(this.#runKey(ranked[0].arrival), ranked.slice(worthwhile.length));
    }
    const first = await this.#compare([...chosen, ...arrivals.flatMap((unit) => this.#comparedBefore(unit))]);
    // Changes are rare, and one can end several statements far down the shortlist, so compare more pairs for these.
    const wider = first.flatMap(({ pairing, opinion }) =>
      opinion.news || isChange(opinion) ? (spare.get(this.#runKey(pairing.arrival)) ?? []) : [],
    );
    for (const { pairing, opinion } of first)
      if (isSure(opinion)) wider.push(...(await this.#pairer.pairingsNear(pairing)));
    const answers = await this.#reconsider([...first, ...(await this.#compare(wider))]);
    return this.#attribute(answers.filter(({ opinion }) => opinion.relation !== "unrelated"));
  }

  /** What an earlier comparer found is always asked again, so that no verdict is dropped for want of asking. */
  #comparedBefore(unit: Candidate): Pairing[] {
    return (unit.verdicts ?? []).flatMap((verdict) => {
      const other = this.#context.surroundings.unit(otherEnd(verdict, unit.id));
      return (other && this.#pairer.pairingWith(unit, other, verdict.elliptical)) ?? [];
    });
  }

  /** The most promising first, and only the best of those that would show a comparer the same two texts. */
  #distinct(pairings: readonly Pairing[]): Pairing[] {
    const ranked = pairings.toSorted((a, b) => b.promise - a.promise || b.older.evidence.at - a.older.evidence.at);
    return Array.from(groupBy(ranked, (pairing) => this.#keyOf(pairing)).values(), ([best]) => best as Pairing);
  }

  async #compare(pairings: readonly Pairing[]): Promise<AnsweredPair[]> {
    const fresh = pairings.filter((pairing) => {
      const key = this.#keyOf(pairing);
      return !this.#asked.has(key) && this.#asked.add(key);
    });
    const pairs = fresh.map((pairing) => this.#pairOf(pairing, this.#laterUnits(pairing)));
    const opinions = await this.#method.compare(pairs);
    return fresh.map((pairing, i) => ({
      pairing,
      pair: pairs[i] as ExcerptPair,
      opinion: doubted(opinions[i] as Opinion, this.#doubtOf(pairing)),
    }));
  }

  #doubtOf({ arrival, promise }: Pairing): number {
    const behind = (this.#bestPromises.get(this.#runKey(arrival)) ?? promise) - promise;
    return this.#method.doubt * Math.max(0, behind - DOUBT.slack);
  }

  async #reconsider(answers: readonly AnsweredPair[]): Promise<readonly AnsweredPair[]> {
    const opinions = await this.#method.reconsider?.(
      answers.map(({ pair }) => pair),
      answers.map(({ opinion }) => opinion),
    );
    return answers.map((answer, i) => ({ ...answer, opinion: opinions?.[i] ?? answer.opinion }));
  }

  /** Where several sentences were read together, finds the one that comes nearest to saying it alone. */
  async #attribute(answers: readonly AnsweredPair[]): Promise<AnsweredPair[]> {
    const alone = answers.map(({ pairing, pair: { later } }) =>
      later.units.length > 1 ? later.units.map((unit) => this.#pairOf(pairing, [unit])) : [],
    );
    const opinions = [...(await this.#method.compare(alone.flat()))];
    return answers.map((answer, i) => {
      const { pairing, opinion } = answer;
      const strength = (other: Opinion): number =>
        other.relation !== "unrelated" && isChange(other) === isChange(opinion)
          ? 1 + other.probability
          : 1 - other.probability;
      const [best] = (alone[i] as ExcerptPair[])
        .map((pair) => ({ pair, opinion: opinions.shift() as Opinion }))
        .sort((a, b) => strength(b.opinion) - strength(a.opinion));
      if (!best) return answer;
      const newer = best.pair.later.units[0] as Candidate;
      const arrival = pairing.arrival === pairing.newer ? newer : pairing.arrival;
      // A repeat is merged, so the sentence must be one by itself.
      return { ...answer, ...(!isChange(opinion) && best), pairing: { ...pairing, newer, arrival } };
    });
  }

  #pairOf({ older }: Pairing, later: readonly Candidate[]): ExcerptPair {
    const { surroundings } = this.#context;
    return { earlier: excerptOf([older], surroundings), later: excerptOf(later, surroundings) };
  }

  #laterUnits({ older, newer }: Pairing): readonly Candidate[] {
    return older.evidence.id === newer.evidence.id ? [newer] : this.#runOf(newer);
  }

  #keyOf(pairing: Pairing): string {
    return `${pairing.older.id} ${this.#laterUnits(pairing)[0]?.id}`;
  }

  #runKey(unit: Candidate): string {
    return (this.#runOf(unit)[0] as Candidate).id;
  }

  #runOf(unit: Candidate): readonly Candidate[] {
    if (!this.#method.readsRuns) return [unit];
    if (!this.#runs.has(unit.id)) {
      for (const run of runsOf(this.#context.surroundings.unitsOf(unit.evidence)))
        for (const { id } of run) this.#runs.set(id, run);
    }
    return this.#runs.get(unit.id) ?? [unit];
  }
}

/** Each look-up scans the vectors of all the others, and further repeats would find nothing new. */
function withFewRepeats(arrivals: readonly Candidate[]): Candidate[] {
  const times = new Map<string, number>();
  return arrivals.filter(({ evidence, text }) => {
    const key = `${evidence.id} ${text}`;
    const count = (times.get(key) ?? 0) + 1;
    times.set(key, count);
    return count <= MOST_REPEATS;
  });
}

type Ranking = [Pairing, ...Pairing[]];

/** For each message, the runs whose best pairs have the most promise. */
function mostPromising(rankings: readonly Pairing[][], most: number): Ranking[] {
  const filled = rankings.filter((ranked): ranked is Ranking => ranked.length > 0);
  return [...groupBy(filled, ([best]) => best.arrival.evidence.id).values()].flatMap((runs) =>
    runs.sort(([a], [b]) => b.promise - a.promise).slice(0, most),
  );
}

/** Lowers the log odds of a change. */
function doubted(opinion: Opinion, doubt: number): Opinion {
  if (!isChange(opinion) || doubt === 0) return opinion;
  const weight = opinion.probability * Math.exp(-doubt);
  const probability = weight / (weight + 1 - opinion.probability);
  return probability < 0.5
    ? { ...opinion, relation: "unrelated", probability: 1 - probability }
    : { ...opinion, probability };
}

/** A comparer sees only words. These are the things that it cannot know: dates, and how far apart two things were said. */
function counts({ pairing: { older, newer, isAdjacent }, opinion }: AnsweredPair): boolean {
  if (opinion.relation === "unrelated") return false;
  if (opinion.elliptical && isChange(opinion)) return isAdjacent;
  if (older.evidence.id === newer.evidence.id) return false;
  return isChange(opinion) ? isSure(opinion) || !isOvertaken(older, newer) : mayMerge(older, newer);
}

function toVerdict({ pairing: { older, newer }, pair: { later }, opinion }: AnsweredPair): PairVerdict {
  const context = [later.asking ?? [], later.units].flat().filter(({ id }) => id !== newer.id);
  const { news: _news, ...found } = opinion;
  return {
    ...found,
    probability: Math.round(opinion.probability * 1000) / 1000,
    older: older.id,
    newer: newer.id,
    ...(context.length > 0 && { context: context.map(({ id }) => id) }),
  };
}
