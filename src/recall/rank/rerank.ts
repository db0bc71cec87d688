import type { Reranker } from "../../ports/reranker.ts";
import { around, joinText } from "../passage.ts";
import { byMerit, type Ranked } from "./fusion.ts";
import type { Match, Matcher } from "./matcher.ts";

const DEPTH = 24;
const PASSAGE_CHARACTERS = 400;

/** Adds a cross-encoder's opinion of the best messages to their merit. The rest keep their order, behind those. */
export async function rerank(
  matcher: Matcher,
  ranked: readonly Ranked[],
  text: string,
  reranker: Reranker,
  weight: number,
): Promise<Ranked[]> {
  const head = ranked.slice(0, DEPTH);
  if (head.length === 0) return [];
  const logits = await reranker.score(
    text,
    await matcher.index.lookup.read(() => head.map(({ match }) => passageFor(matcher, match))),
  );
  const lowest = Math.min(...logits);
  return ranked
    .map((entry, i): Ranked => {
      const logit = logits[i];
      const signals = logit === undefined ? entry.signals : { ...entry.signals, reranker: logit };
      return { ...entry, signals, merit: entry.merit + weight * (logit ?? lowest) };
    })
    .sort(byMerit);
}

/** The best unit of a message with as many around it as fit, after the question that it answers. */
function passageFor(matcher: Matcher, match: Match): string {
  const kept = around(match.best, match.units, PASSAGE_CHARACTERS);
  const question = matcher.questionsBefore(match).at(-1);
  const { name } = match.turn.evidence;
  const said = `${name ? `${name}: ` : ""}${joinText(kept)}`;
  return question === undefined ? said : `${question.text} ${said}`;
}
