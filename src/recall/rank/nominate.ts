import { MINUTE } from "../../domain/time.ts";
import { speakerOf } from "../../indexing/voice.ts";
import { COLUMN, MOST_DATES } from "../../ports/lookup.ts";
import { firstAdmitted, Nearness } from "../../ports/nearness.ts";
import { type Filter, top } from "../../vectors/top.ts";
import type { Match, Matcher } from "./matcher.ts";
import { closeness, fallsIn } from "./periods.ts";

/** The best few of each list also put forward the turns around them. */
const WITH_NEIGHBOURS = 12;
const NEIGHBOURS = [-1, 1, 2];

/**
 * The messages worth scoring in full. Keywords, vectors, names and time each put forward up to `count` of their own, from the
 * indexes alone, and only those are fetched.
 */
export async function nominate(matcher: Matcher, count: number): Promise<Match[]> {
  const { index, request, meaning, query } = matcher;
  const { lookup, dialogue, units } = index;
  const mayBeAdmitted = (seq: number): boolean => index.unitsAt(seq).some((at) => index.mayHold(at, query.mayAdmit));
  const admitted = (seqs: number[]): number[] => seqs.filter((seq) => matcher.match(seq));
  const best = (scores: Float32Array, most: number, wanted: Filter = () => true): Promise<number[]> =>
    firstAdmitted(
      lookup,
      most,
      (asked, isRetry) => top(scores, asked, (seq) => wanted(seq) && (!isRetry || mayBeAdmitted(seq))),
      admitted,
    );
  const nearness = meaning && new Nearness(lookup, units, meaning.direction);
  const nearest = async (most: number, wanted: Filter): Promise<number[]> => {
    const passes = (at: number, isRetry: boolean): boolean =>
      index.mayHold(at, isRetry ? query.mayAdmit : undefined) && wanted(units.seq(at));
    return ((await nearness?.nearest(most, passes, (unit) => matcher.admits(unit))) ?? []).map(
      ({ evidence }) => evidence.seq,
    );
  };

  const names = request.terms.filter(({ role }) => role !== "word");
  const { keywords, byName, byTime } = await lookup.read(() => ({
    keywords: index.score(request.terms),
    byName: names.length > 0 && index.score(names),
    byTime: request.periods.length > 0 && timeScores(matcher),
  }));
  const few = Math.ceil(count / 2);
  // An assistant writes ten times what its user does, and would crowd the user out of a shared list.
  const lists = [true, false].flatMap((expected) => {
    if (![...dialogue.voices].some((voice) => request.expects(voice) === expected)) return [];
    const most = expected ? count : few;
    const wanted = (seq: number): boolean => request.expects(dialogue.voiceOf(seq)) === expected;
    return [best(keywords, most, wanted), nearest(most, wanted)];
  });
  if (byName) lists.push(best(breakTies(byName, keywords), few));
  if (byTime) lists.push(best(breakTies(byTime, keywords), count));
  for (const { id } of request.speakers) {
    const isTheirs = (at: number, isRetry: boolean): boolean =>
      speakerOf(units.column(at, COLUMN.voice)) === id && index.mayHold(at, isRetry ? query.mayAdmit : undefined);
    const latest = (asked: number, isRetry: boolean): number[] =>
      units.take(units.length - 1, -1, asked, (at) => isTheirs(at, isRetry)).map((at) => units.seq(at));
    lists.push(firstAdmitted(lookup, WITH_NEIGHBOURS, latest, admitted));
  }

  const found = await Promise.all(lists);
  const nominees = new Set(found.flat());
  for (const seq of found.flatMap((list) => list.slice(0, WITH_NEIGHBOURS))) {
    for (const offset of NEIGHBOURS) nominees.add(dialogue.beside(seq, offset));
  }
  return lookup.read(() => [...nominees].flatMap((seq) => matcher.match(seq) ?? []));
}

function timeScores({ index, request: { periods } }: Matcher): Float32Array {
  const { dialogue } = index;
  const scores = new Float32Array(dialogue.end);
  for (let seq = 0; seq < scores.length; seq++)
    if (dialogue.firstUnit(seq) >= 0) scores[seq] = closeness(dialogue.timeOf(seq), periods);
  for (let n = 0; n < MOST_DATES; n++) {
    const dates = index.lookup.list("date", String(n));
    for (let at = 0; at < dates.length; at++) {
      const mention = { from: dates.column(at, 3) * MINUTE, to: dates.column(at, 4) * MINUTE };
      if (dates.has(at, index.tag) && fallsIn(mention, periods)) scores[dates.seq(at)] = 1;
    }
  }
  return scores;
}

function breakTies(scores: Float32Array, keywords: Float32Array): Float32Array {
  for (let seq = 0; seq < scores.length; seq++) scores[seq] = (scores[seq] as number) * (1 + (keywords[seq] as number));
  return scores;
}
