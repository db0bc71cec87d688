import type { Query } from "../../domain/query.ts";
import type { Instant } from "../../domain/time.ts";
import { datesIn } from "../../text/dates/dates.ts";

/** Words that ask for what came before. "Before" counts only where nothing says before what, or a change does. */
const HISTORY =
  /\b(?:previous(?:ly)?|former(?:ly)?|use[d]? to|originally|original|initially|at first|earlier|history|over time|in the past|so far|ever|prior|old(?! enough)|changed?|switch(?:ed)?|evolved?|back then)\b|\bbefore(?:\W*$| (?:that|then|this|now|(?:i|we|he|she|they) \w+ed|moving|joining|switching|starting))|以前|之前|曾经|过去|\b(?:antes|avant|früher|vorher|prima)\b|раньше/iu;
/** A question whose own verb is in the past, unlike "I was wondering what to cook". */
const PAST_QUESTION =
  /(?:^|[.?!,] |\b(?:what|where|when|who|which|why|how)\b[^.?!,]{0,40}?)\b(?:did|was|were|had)\b(?<!\b(?:i|we|it) (?:did|was|were|had))|\b(?:what|where|which|how|who)\b[^.?!,]{0,40}\b(?:have|has) \w+ \w+(?:ed|en|ad)\b/i;
const BEFORE_A_NAME = /\bbefore \p{Lu}(?!\W)/u;
const OPEN_ENDED = /\b(?:since|after\w*|from|now\w*|today|still|current\w*|moment|these days|next|later|then)\b/i;
const ASKS = /[?？]|^\W*(?:what|where|when|who|which|why|how|did|was|were|list|tell|show|remind|summari[sz]e)\b/i;
/** A request that long is a task with background, and its words of time are about the background. */
const LONGEST_QUESTION = 300;

/** `history` asks for earlier values, `past` about an earlier time, and `present` for what holds now. */
export function tenseOf({ text, now, utcOffset = 0, asOf, wantsHistory }: Query): "history" | "past" | "present" {
  if (wantsHistory) return "history";
  const sentences =
    text.length > LONGEST_QUESTION
      ? text
          .slice(-LONGEST_QUESTION)
          .split(/(?<=[.!?] )/)
          .slice(-1)
      : text.split(/(?<=[.!?] )/);
  const asked = sentences.filter((sentence) => ASKS.test(sentence) || sentences.length === 1).join("");
  if (BEFORE_A_NAME.test(asked) && PAST_QUESTION.test(asked)) return "history";
  if (HISTORY.test(asked.replace(/\bhow old\b|years? old\b|\b(?:should|can|to|i|do) (?:change|switch)\b/gi, "")))
    return "history";
  // With `asOf` the past tense only points at that time.
  if (asOf !== undefined) return "present";
  return PAST_QUESTION.test(asked) || datesIn(asked, { at: now, utcOffset }).some(({ to }) => to <= now)
    ? "past"
    : "present";
}

/** When the latest time that a question names ended, if all of it is past. "Since March" has no end. */
export function endOfTimeAsked({ text, now, utcOffset = 0 }: Query): Instant | undefined {
  if (text.length > LONGEST_QUESTION || OPEN_ENDED.test(text)) return undefined;
  const ends = datesIn(text.split(/(?<=[.!?] )/).at(-1) ?? "", { at: now, utcOffset }).map(({ to }) => to);
  return ends.length > 0 && ends.every((end) => end <= now) ? Math.max(...ends) : undefined;
}
