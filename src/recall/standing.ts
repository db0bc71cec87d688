import type { Memory } from "../domain/memory.ts";
import type { Query } from "../domain/query.ts";
import { type Place, placeOf } from "../indexing/postings.ts";
import { FIRST_HAND, memoriesAt, RULES, STATED, TAG } from "../ports/lookup.ts";
import { firstAdmitted, Nearness } from "../ports/nearness.ts";
import { top } from "../vectors/top.ts";
import { dot, squaredLength } from "../vectors/vector.ts";
import { heldFrom } from "./arbitrate/timeline.ts";
import type { Hit } from "./hit.ts";
import { interpretAlone, isWishOnReplies } from "./interpretation.ts";
import type { SearchIndex } from "./rank/search-index.ts";
import type { RecallRequest } from "./request.ts";

interface Sort {
  readonly holds: (tags: number) => boolean;
  /** How many of the latest are always looked at, and how many are put forward. */
  readonly latest: number;
  readonly nominees: number;
}

const has = (tags: number, some: number): boolean => (tags & some) !== 0;

/** Memories by how much they bind. */
const SORTS: readonly Sort[] = [
  { holds: (tags) => has(tags, FIRST_HAND) && has(tags, RULES), latest: 48, nominees: 32 },
  { holds: (tags) => has(tags, FIRST_HAND) && has(tags, STATED) && !has(tags, RULES), latest: 32, nominees: 20 },
  { holds: (tags) => has(tags, FIRST_HAND) && !has(tags, STATED), latest: 16, nominees: 12 },
  { holds: (tags) => !has(tags, FIRST_HAND) && has(tags, TAG.keyed), latest: 16, nominees: 16 },
  { holds: (tags) => has(tags, TAG.assistant), latest: 16, nominees: 12 },
];
/** How many of the latest instructions are looked at for wishes about every reply, and how many of those are put forward. */
const WISHES = { among: 200, most: 12 };
/** How many of the terms that the examples lead one to expect are looked up. */
const EXPECTED_TERMS = 24;
/** How many statements of the user's own examples lead to memories, and to how many each. */
const TAUGHT = { statements: 4, each: 4 };

/**
 * Puts forward what a request has no word for: the memories that are most like the statements of the near examples, and the
 * wishes about every reply.
 */
export async function standingHitsFor(request: RecallRequest, index: SearchIndex): Promise<Hit[]> {
  const { query, understanding } = request;
  const { lookup, units } = index;
  const find = finderFor(request, index, request.nearVectors?.expected, request.nearWords.expected);
  const bySort = SORTS.filter(({ holds }) => [...index.dialogue.tags].some(holds)).map(
    async ({ holds, latest, nominees }) => {
      const places = units.latest(latest + 1, (at) => holds(units.column(at, 2)) && index.mayHold(at, query.mayAdmit));
      const [recent, older] = await Promise.all([
        lookup.read(() => memoriesAt(lookup, places).filter(query.admits)),
        places.length > latest ? find(nominees, holds) : [],
      ]);
      return { looked: withoutRepeats([...older, ...recent], query), nominees };
    },
  );
  const taught = request.teaching.statements.slice(0, TAUGHT.statements).map(({ embedding, terms }) => {
    const findLike = finderFor(request, index, embedding, new Map(terms.map((term) => [term, 1])));
    return findLike(TAUGHT.each, () => true);
  });
  const instructions = lookup.read(() => {
    const list = lookup.list("state", "instruction");
    const isAtHand = (at: number): boolean => index.mayHold(units.find(list.place(at)), query.mayAdmit);
    return memoriesAt(lookup, list.latest(WISHES.among, isAtHand)).filter(query.admits);
  });
  const [sorts, liked, instructed] = await Promise.all([Promise.all(bySort), Promise.all(taught), instructions]);

  const best = sorts.flatMap(({ looked, nominees }) => {
    const promises = Float32Array.from(looked, (memory) => 2 + promiseOf(memory, request));
    return top(promises, nominees, () => true).map((at) => looked[at] as Memory);
  });
  const wishes = withoutRepeats([...instructed, ...sorts.flatMap(({ looked }) => looked)], query)
    .filter((memory) => isWishOnReplies(memory, interpretAlone(memory, understanding)))
    .sort((a, b) => placeOf(a) - placeOf(b));
  const memories = new Set([...best, ...liked.flat(), ...wishes.slice(-WISHES.most)]);
  return Array.from(memories, (memory) => ({ memory, score: 0, signals: { standing: 1 } }));
}

/** Keeps the latest saying of each thing, so that a rule which is said often cannot take the places of the others. */
function withoutRepeats(memories: readonly Memory[], { asOf = Infinity }: Query): Memory[] {
  const said = new Set(memories.flatMap((memory) => (heldFrom(memory) <= asOf ? memory.id : [])));
  const repeated = new Set(
    memories
      .flatMap(({ links }) => links)
      .flatMap(({ relation, newer, older }) => (relation === "repeats" && said.has(newer) ? older : [])),
  );
  return [...new Set(memories)].filter(({ id }) => !repeated.has(id));
}

type Finder = (count: number, holds: Sort["holds"]) => Promise<Memory[]>;

/** Finds the memories nearest to a vector or, with none, those with most of some weighted terms. */
function finderFor(
  { query }: RecallRequest,
  index: SearchIndex,
  vector: ArrayLike<number> | undefined,
  terms: ReadonlyMap<string, number>,
): Finder {
  const { lookup, units } = index;
  const fits = (at: number, holds: Sort["holds"]): boolean =>
    holds(units.column(at, 2)) && index.mayHold(at, query.mayAdmit);
  const thinned = (memories: Memory[]): Memory[] => withoutRepeats(memories, query);
  if (vector) {
    const nearness = new Nearness(lookup, units, vector, "rough");
    return (count, holds) => nearness.nearest(count, (at) => fits(at, holds), query.admits, thinned);
  }
  const weightiest = [...terms].sort((a, b) => b[1] - a[1]).slice(0, EXPECTED_TERMS);
  let scores: Promise<Float32Array> | undefined;
  const score = (): Float32Array => {
    const byUnit = new Float32Array(units.length);
    for (const [term, weight] of weightiest) {
      for (const at of lookup
        .list("term", term)
        .places(index.tag)
        .map((place) => units.find(place)))
        byUnit[at] = (byUnit[at] as number) + weight;
    }
    return byUnit;
  };
  return (count, holds) => {
    scores ??= lookup.read(score);
    const best = async (asked: number): Promise<Place[]> =>
      top(await (scores as Promise<Float32Array>), asked, (at) => fits(at, holds)).map((at) => units.place(at));
    return firstAdmitted(lookup, count, best, (places) => thinned(memoriesAt(lookup, places).filter(query.admits)));
  };
}

/** A quick estimate, from -1 to about 2, of how much a memory bears on the request. */
function promiseOf(memory: Memory, { nearVectors, nearWords, teaching, understanding }: RecallRequest): number {
  const interpretation = interpretAlone(memory, understanding);
  const { embedding, terms } = interpretation;
  const byExamples =
    embedding && nearVectors
      ? dot(nearVectors.expected, embedding) / Math.sqrt(squaredLength(embedding) || 1)
      : terms.reduce((sum, term) => sum + (nearWords.expected.get(term) ?? 0), 0) / Math.sqrt(terms.length || 1);
  return byExamples + Math.max(0, teaching.of(interpretation));
}
