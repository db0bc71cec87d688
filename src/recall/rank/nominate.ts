import { type Filter, top } from "../../domain/vectors/top.ts";
import type { Turn } from "./dialogue.ts";
import type { Match, Matcher } from "./matcher.ts";

/** The best few of each list also put forward the turns around them. */
const WITH_NEIGHBOURS = 12;
const NEIGHBOURS = [-1, 1, 2];

/** The messages worth scoring in full. Keywords, vectors, names and time each put forward up to `count` of their own. */
export function nominate(matcher: Matcher, count: number): Match[] {
  const { index, request, meaning } = matcher;
  const { turns } = index.dialogue;
  const isVisible = (id: number): boolean => (turns[id] as Turn).units.some((unit) => matcher.admits(unit));
  const best = (scores: Float32Array, most: number, wanted: Filter = () => true): Turn[] =>
    chooseAdmitted((passes) => top(scores, most, passes), wanted, isVisible).map((id) => turns[id] as Turn);
  const nearest = (most: number, wanted: Filter): Turn[] => {
    const choose = (passes: Filter): number[] => meaning?.nearest(most, passes) ?? [];
    return chooseAdmitted(choose, wanted, (unit) => matcher.admits(unit)).map((unit) => index.turnOf(unit));
  };

  const keywords = index.keywords.score(request.terms);
  const few = Math.ceil(count / 2);
  // An assistant writes ten times what its user does, and would crowd the user out of a shared list.
  const lists = [true, false].flatMap((expected) => {
    const most = expected ? count : few;
    const { turnVoices, unitVoices } = index;
    return [
      best(keywords, most, (id) => request.expects(turnVoices[id] as number) === expected),
      nearest(most, (unit) => request.expects(unitVoices[unit] as number) === expected),
    ];
  });

  const names = request.terms.filter(({ role }) => role !== "word");
  if (names.length > 0) lists.push(best(breakTies(index.keywords.score(names), keywords), few));
  if (request.periods.length > 0) lists.push(best(breakTies(timeScores(matcher), keywords), count));
  for (const { units } of request.speakers) lists.push(latest(matcher, units, WITH_NEIGHBOURS));

  const nominees = new Set(lists.flat());
  for (const turn of lists.flatMap((list) => list.slice(0, WITH_NEIGHBOURS))) {
    for (const offset of NEIGHBOURS) nominees.add(index.dialogue.beside(turn, offset) ?? turn);
  }
  return [...nominees].flatMap((turn) => matcher.match(turn) ?? []);
}

/** Admission is costly and seldom refused, so the choice is made again with it only if a winner is refused. */
function chooseAdmitted(choose: (passes: Filter) => number[], wanted: Filter, admits: Filter): number[] {
  const chosen = choose(wanted);
  return chosen.every(admits) ? chosen : choose((position) => wanted(position) && admits(position));
}

function timeScores(matcher: Matcher): Float32Array {
  const { index, request } = matcher;
  const scores = index.times.saidIn(request.periods);
  for (const unit of index.times.unitsMentioning(request.periods)) scores[index.turnOf(unit).id] = 1;
  return scores;
}

function breakTies(scores: Float32Array, keywords: Float32Array): Float32Array {
  for (let id = 0; id < scores.length; id++) scores[id] = (scores[id] as number) * (1 + (keywords[id] as number));
  return scores;
}

function latest(matcher: Matcher, units: readonly number[], count: number): Turn[] {
  const turns: Turn[] = [];
  for (let i = units.length - 1; i >= 0 && turns.length < count; i--) {
    if (matcher.admits(units[i] as number)) turns.push(matcher.index.turnOf(units[i] as number));
  }
  return turns;
}
