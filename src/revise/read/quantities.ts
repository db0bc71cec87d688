import type { TimePhrase } from "../../domain/dates.ts";
import { isFunctionWord } from "../../domain/language/grammar.ts";
import { isCapitalised, type Word } from "../../domain/language/words.ts";
import { contentOf } from "./topic.ts";
import { CATEGORIES } from "./vocabulary.ts";

/** A value as it can be compared: "3 pm" and "3:00pm" are the same time. */
export interface Datum {
  readonly type: "date" | "clock" | "number" | "weekday" | "code" | "name" | "colour";
  readonly value: string;
}

const NUMBER_WORDS = new Map([
  ..."zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
    .split(" ")
    .map((word, i) => [word, i] as const),
  ..."twenty thirty forty fifty sixty seventy eighty ninety".split(" ").map((word, i) => [word, 20 + 10 * i] as const),
  ["once", 1],
  ["twice", 2],
]);

export const ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split(" ");

export function numberIn(text: string): number | undefined {
  const [, digits, thousands] =
    /^[$€£¥]?(\d[\d,]*(?:\.\d+)?)(?:(k)|%|st|nd|rd|th|kg|km|lbs?|mg|mcg|ml|ms|gb|cm|h)?$/.exec(text) ?? [];
  if (digits) return Number(digits.replaceAll(",", "")) * (thousands ? 1000 : 1);
  if (!text.includes("-")) return NUMBER_WORDS.get(text);
  const sum = text.split("-").reduce((total, part) => total + (NUMBER_WORDS.get(part) ?? Number.NaN), 0);
  return Number.isNaN(sum) ? undefined : sum;
}

/** Most words are ordinary ones, and are spared the tests for each type. */
function isPlain({ text, raw }: Word): boolean {
  return (
    raw === text &&
    !/[^a-z]|days?$|^noon$|^midnight$/.test(text) &&
    !NUMBER_WORDS.has(text) &&
    !CATEGORIES.has(text) &&
    !ORDINALS.includes(text)
  );
}

export function datumAt(words: readonly Word[], at: number, times: readonly TimePhrase[]): Datum | undefined {
  const word = words[at] as Word;
  const { text, start } = word;
  const time = times.find((phrase) => phrase.start <= start && start < phrase.end);
  if (time) return { type: "date", value: String(time.period.from) };
  if (isPlain(word)) return undefined;
  if (/^(?:mon|tues|wednes|thurs|fri|satur|sun)days?$/.test(text)) return { type: "weekday", value: text.slice(0, 3) };
  const [before, after] = [words[at - 1]?.text, words[at + 1]?.text ?? ""];
  const number = numberIn(text);
  const [, hour = number, minutes, half] = /^(\d\d?)(?::(\d\d))?([ap]m)?$/.exec(text) ?? [];
  const onClock = minutes || half || /^(?:[ap]\.?m|o'clock)$/.test(after) || (before === "at" && Number(hour) <= 24);
  if (hour !== undefined && onClock) return { type: "clock", value: `${Number(hour) % 12}:${minutes ?? "00"}` };
  if (text === "noon" || text === "midnight") return { type: "clock", value: "0:00" };
  if (
    /^\d\d?(?:st|nd|rd|th)$/.test(text) &&
    before === "the" &&
    words.slice(at + 1, at + 2).flatMap(contentOf).length === 0
  )
    return { type: "date", value: text };
  if (ORDINALS.includes(text) && /^(?:floor|year|grade|semester|trimester)$/.test(after))
    return { type: "number", value: String(ORDINALS.indexOf(text) + 1) };
  if (number !== undefined) return { type: "number", value: String(number) };
  if (/\d|@/.test(text) && !/-(?:year|month|day|week)/.test(text)) return { type: "code", value: text };
  if (isCapitalised(word) && start > 0 && !isFunctionWord(text) && !/^[ap]m$/.test(text))
    return { type: "name", value: text };
  return CATEGORIES.get(text) === "colour" ? { type: "colour", value: text } : undefined;
}

/** Parts words into the data among them and the terms that are left. */
export function dataIn(words: readonly Word[], times: readonly TimePhrase[]): { data: Datum[]; others: string[] } {
  const data: Datum[] = [];
  const others: string[] = [];
  for (const [at, word] of words.entries()) {
    const datum = datumAt(words, at, times);
    if (datum) data.push(datum);
    else if (!/^(?:[ap]\.?m|o'clock|times|about|around|approximately)$/.test(word.text))
      others.push(...contentOf(word));
  }
  return { data, others };
}

export function valuesOfType(data: readonly Datum[], type: string): string[] {
  return [...new Set(data.filter((datum) => datum.type === type).map(({ value }) => value))];
}
