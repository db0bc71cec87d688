import { timePhrasesIn } from "../../domain/dates.ts";
import { wordsOf } from "../../domain/language/words.ts";
import type { Candidate } from "../../domain/memory.ts";
import { type Datum, dataIn, valuesOfType } from "../read/quantities.ts";
import { isSubset } from "../read/topic.ts";

const OPENER = "(?:actually|sorry|oops|no|nope|wait|correction|my mistake|my bad|scratch that|typo)";
const LEAD_IN =
  "(?:it['’]?s|it is|it was|that['’]s|that should (?:be|read|say)|it should be|make (?:that|it)|i meant?(?: to say)?|they['’]re)";
/** A correction that gives only the new value, and leaves what it is the value of to the words before it. */
const ELLIPTICAL = new RegExp(
  `^(?:(?:${OPENER}[,:!—– -]{1,3}){1,3}(?:${LEAD_IN} )?|(?:make that|i meant(?: to say)?|that should (?:be|read|say)|it['’]?s actually|it is actually) |(?=it['’]?s .{1,30}, not ))(.{1,60})$`,
  "i",
);

export function mayCorrect({ text, mood }: Candidate): boolean {
  return mood !== "question" && ELLIPTICAL.test(text);
}

function dataOf(text: string, { evidence }: Candidate): { data: Datum[]; others: string[] } {
  return dataIn(wordsOf(text), timePhrasesIn(text, evidence));
}

/** Whether "Actually, it's Thursday" gives another value for something in an earlier unit. */
export function corrects(newer: Candidate, older: Candidate): boolean {
  const correction = ELLIPTICAL.exec(newer.text)?.[1];
  if (correction === undefined || older.mood === "question" || /^(?:I|we|my|the \w+ is)\b/i.test(correction))
    return false;
  const [right = "", wrong] = correction.split(/,? not /i);
  const stated = dataOf(` ${right.replace(/^it['’]?s /i, "")}`, newer);
  const said = dataOf(older.text, older);
  if (wrong !== undefined) {
    const denied = dataOf(` ${wrong}`, newer);
    const all = ({ data, others }: typeof said): string[] => [...data.map(({ value }) => value), ...others];
    return all(denied).length > 0 && all(stated).length > 0 && isSubset(all(denied), all(said));
  }
  if (stated.others.filter((term) => !said.others.includes(term) && !/^(?:spel[lt]|call)$/.test(term)).length > 0)
    return false;
  return stated.data.some(({ type, value }) => {
    const rivals = [type, ...(type === "number" ? ["clock", "code"] : [])].flatMap((kind) =>
      valuesOfType(said.data, kind),
    );
    return rivals.length > 0 && !rivals.includes(value);
  });
}
