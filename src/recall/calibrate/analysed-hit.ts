import { isFirstHand, type Memory } from "../../domain/memory.ts";
import type { Query } from "../../domain/query.ts";
import { fold } from "../../text/terms/terms.ts";
import { isPassing } from "../examples/understanding.ts";
import type { ArbitratedHit } from "../hit.ts";
import type { Interpretation, Interpreter } from "../interpretation.ts";
import { type Attributed, referencesIn } from "../people/bystanders.ts";
import { type Owner, ownerOf } from "../people/owner.ts";
import type { RecallIndex } from "../recall-index.ts";
import type { RecallRequest } from "../request.ts";

/** A memory that was put forward, with what it says and whom it is about. */
export interface AnalysedHit extends Attributed, Interpretation {
  readonly hit: ArbitratedHit;
  /** The chance that it is about someone other than the speaker. */
  readonly ofOther: number;
  /** What it took the place of. "Signed for the flat in Hove" answers whatever "I live in Leeds" would have. */
  readonly predecessors: readonly Interpretation[];
  /** Whether it is a request or a remark that came with a statement which has been replaced, and is left out for that. */
  readonly isLeftOver: boolean;
}

/** A capitalised word may be a firm or a product. Below this chance of being about someone else, it is taken for one. */
const MAY_BE_PERSON = 0.1;
const MOST_PREDECESSORS = 3;
/** In characters. Sentences further apart are seldom about the same thing. */
const NEARBY = 200;

export function analyseHits(
  hits: readonly ArbitratedHit[],
  request: RecallRequest,
  index: RecallIndex,
  interpreter: Interpreter,
): AnalysedHit[] {
  const { mentions, query } = request;
  const referenceTo = referencesIn(
    mentions,
    hits.map(({ memory }) => memory),
  );
  const isSubject = ({ name, relation }: Owner): boolean =>
    relation === undefined && fold(name[0] ?? "") === fold(query.subject ?? "").split(/[\s._@-]/)[0];
  const weighed = new Set(hits.map(({ memory }) => memory));
  const isBesideOutdated = (memory: Memory): boolean =>
    index.search
      .siblings(memory)
      .filter((sibling) => !weighed.has(sibling) && Math.abs(sibling.span.start - memory.span.start) <= NEARBY)
      .some((sibling) => index.timeline.validity(sibling, query).supersededBy !== undefined);
  return hits.map((hit) => {
    const { memory } = hit;
    const interpretation = interpreter.of(memory);
    const { traits } = interpretation;
    const named = ownerOf(memory, index.search.siblings(memory));
    const isOwn = named !== undefined && isSubject(named);
    const isPerson = named && (named.told || named.relation !== undefined || traits.other > MAY_BE_PERSON);
    const owner = isOwn ? undefined : named;
    return {
      ...interpretation,
      hit,
      memory,
      predecessors: predecessorsOf(memory, index, query).map((earlier) => interpreter.of(earlier)),
      isLeftOver: isFirstHand(memory) && isPassing(traits) && isBesideOutdated(memory),
      isTaste: isFirstHand(memory) && traits.liking + traits.aversion > 0.5,
      owner,
      referred: owner && referenceTo(owner),
      ofOther: isOwn ? 0 : isPerson ? Math.max(0.8, traits.other) : traits.other,
    };
  });
}

function predecessorsOf(memory: Memory, { timeline }: RecallIndex, { admits }: Query): Memory[] {
  const chain = new Set([memory]);
  for (const later of chain) {
    for (const earlier of timeline.predecessors(later)) if (chain.size <= MOST_PREDECESSORS) chain.add(earlier);
  }
  return [...chain].slice(1).filter(admits);
}
