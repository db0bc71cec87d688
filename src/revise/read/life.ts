import type { Clause } from "../../domain/language/clauses.ts";
import { isFunctionWord } from "../../domain/language/grammar.ts";
import { isCapitalised, phraseOf, type Word } from "../../domain/language/words.ts";
import type { Manner, Value } from "./statement.ts";
import { contentOf, topicsOf } from "./topic.ts";
import { DIETS, OCCUPATIONS } from "./vocabulary.ts";

/** A way to state one of the facts of a life. It is matched against a verb and what follows; the value comes next. */
interface Frame {
  readonly slot: string;
  readonly pattern: RegExp;
  /** A state holds in the present. A change is told in the past, and an end leaves the slot empty. */
  readonly aspect: "state" | "change" | "end";
  /** It leaves room for a second value unless it is put as a change. */
  readonly loose?: true;
}

const frame = (slot: string, aspect: Frame["aspect"], pattern: RegExp, loose?: true): Frame => ({
  slot,
  aspect,
  pattern,
  loose,
});

const FRAMES: readonly Frame[] = [
  frame(
    "residence",
    "state",
    /^(?:(?:live|reside|rent)(?: \S+){0,4}?|be (?:based|located|settled)) (?:in|out of|near|outside) /,
  ),
  frame(
    "residence",
    "change",
    /^(?:(?:move|relocate|emigrate)(?: back| over| out| house| home| up| down)?(?: from(?: \S+){1,3}?)? to|settle(?: down)? in|(?:move into|buy) an? (?:\S+ )?(?:house|flat|apartment|place|home) in) /,
  ),
  frame("street", "state", /^live (?:on|at) /),
  frame(
    "employer",
    "state",
    /^(?:work(?: as(?: \S+){1,4}?| full-time)?|be employed|have an? (?:new )?job) (?:at|for|by) /,
  ),
  frame(
    "employer",
    "change",
    /^(?:(?:start|begin)(?: work| working)?|(?:get|take|land|start|begin|accept) (?:an?|my|the) (?:\S+ ){0,2}(?:job|role|position|post)(?: as(?: \S+){1,4}?)?|(?:get|be) hired) (?:at|with|by|for) |^(?:switch|change|move) (?:jobs|companies|employers) to /,
  ),
  frame("employer", "change", /^join (?=(?:\S+ ){1,3}as an? )/),
  frame(
    "employer",
    "change",
    /^join (?!.*\b(?:club|gym|group|society|choir|band|class|team|church|party|league|for|on|at|in)\b)/,
    true,
  ),
  frame(
    "employer",
    "end",
    /^(?:(?:quit|leave|lose|resign from) (?:my|the|his|her|their) job|(?:get|be) (?:fired|laid off|sacked|let go|made redundant)|(?:resign|retire) (?:\W|$)|be (?:unemployed|retired|between jobs))/,
  ),
  frame("occupation", "end", /^(?:retire (?:\W|$)|be (?:unemployed|retired))/),
  frame("occupation", "state", /^work (?:(?:at|for)(?: \S+){1,3}? )?as /),
  frame(
    "occupation",
    "change",
    /^(?:(?:get|be) promoted to|retrain as|(?:start|begin) work(?:ing)? as|(?:get|take|land|start) an? (?:new )?job as) /,
  ),
  frame("school", "state", /^(?:study|be (?:a student|enrolled)) at /, true),
  frame("school", "change", /^transfer to /),
  frame("major", "state", /^major in /),
  frame("major", "change", /^(?:switch|change) (?:my major|majors) to /),
  frame("car", "state", /^drive (?=an? )/),
  frame("bank", "state", /^bank (?:with|at) /, true),
  frame("name", "state", /^(?:go by|call me|address me as|be called) /),
  frame("partner", "state", /^(?:date|be (?:married|engaged) to) /),
];
/** In these slots a name and a description can be the same thing: "Norvik" and "a shipping firm". */
const NAMED_SLOTS = /^(?:residence|street|employer|school|partner)$/;
const CIVIL_STATUS =
  /^(?:be|get) (?:a |an )?(single|married|engaged|divorced|separated|widowed)(?: [^\w]| again| now| to | with | in | for | and | $)/;

/** The words that can signal each slot, so that statements can be filed without being parsed. */
export const SLOT_CUES: readonly (readonly [string, RegExp])[] = Object.entries({
  residence: /\b(?:li(?:ve[sd]?|ving)|resid|based|located|settled|moved|relocated|emigrated|rent|home|bought)/i,
  employer:
    /\b(?:work|job|employ|hired|joined|started|resigned|retired|laid off|fired|sacked|redundant|role|position|company| at [A-Z])/i,
  person:
    /\b(?:years? old|turned|single|married|engaged|divorced|separated|widowed|dating|veg|pesc|omnivore|call me|go by|name|drives?|major|stud|transferred|bank|promoted|became)|(?:['’]m|\bam|\bis) (?:now |actually )?(?:an? |\d)/i,
});

/** Which of `SLOT_CUES` the statements that fill a slot are filed under. */
export function cueOf(slot: string): string {
  return slot === "residence" || slot === "street" ? "residence" : slot === "employer" ? slot : "person";
}

/** Where someone lives and works, and the other facts of which a person has one at a time. */
export function lifeValuesOf(clause: Clause, manner: Manner, words: readonly Word[], caseless: boolean): Value[] {
  const { verb, tense, negated } = clause;
  if (negated || tense === "former") return [];
  const phrase = `${verb} ${phraseOf(words)} `;
  const holds =
    tense === "present" ||
    (tense === "perfect" && (clause.progressive || /\b(?:for|since)\b/.test(phraseOf(clause.rest))));
  const make = (slot: string, value: readonly string[], more: Partial<Value> = {}): Value => ({
    ...manner,
    slot,
    of: [],
    value,
    type: "any",
    exclusive: true,
    ...more,
  });
  const values = FRAMES.flatMap(({ slot, pattern, aspect, loose }) => {
    const match =
      (aspect === "state" ? holds : tense !== "present" || verb === "be" || verb === "quit") && pattern.exec(phrase);
    if (!match) return [];
    if (aspect === "end") return make(slot, [], { changed: true });
    const following = words.slice(match[0].trim().split(" ").length - 1);
    const name = nameAt(following, caseless);
    const named = NAMED_SLOTS.test(slot) && name.length > 0;
    const [topic] = topicsOf(undefined, following);
    const value = named ? name : (topic?.core ?? []);
    const described = NAMED_SLOTS.test(slot) && !named;
    if (value.length === 0 || (described && (loose || !/^(?:an?|the)$/.test(following[0]?.text ?? "")))) return [];
    const partTime = /\b(?:part-time|weekends?|\w+days|side|summers?|winters?|second)\b/.test(phrase);
    const changed = manner.changed || (aspect === "change" && !loose);
    return make(slot, value, {
      type: described ? "description" : "any",
      exclusive: !loose && !described,
      changed,
      additive: manner.additive || partTime,
      hedged: manner.hedged || (loose === true && aspect === "change" && !manner.changed),
    });
  });
  const became = tense !== "present" && /^(?:become|go|turn|get)$/.test(verb);
  if (!(verb === "be" && holds) && !became) return values;
  const changed = manner.changed || became;
  const status = CIVIL_STATUS.exec(phrase)?.[1];
  const age = /^(?:be|turn) (\d\d?)(?: years old| now)? (?:[^\w]|$)/.exec(phrase)?.[1];
  const diet = words.slice(0, 3).find(({ text }) => DIETS.has(text))?.text;
  const [{ core = [] } = {}] = topicsOf(undefined, words);
  const works = OCCUPATIONS.has(headOf(words)) && /^(?:an?|the)$/.test(words[0]?.text ?? "") && verb !== "get";
  const at = words.findIndex(({ text }) => text === "at");
  const employer = works && at > 0 && !core.includes("student") ? nameAt(words.slice(at + 1), caseless) : [];
  const place = words[0]?.text === "in" && manner.changed ? nameAt(words.slice(1), false) : [];
  return [
    ...values,
    ...(status ? [make("status", [status], { changed })] : []),
    ...(age ? [make("age", [age], { changed })] : []),
    ...(diet ? [make("diet", [diet], { changed })] : []),
    ...(works ? [make("occupation", core, { changed, exclusive: false })] : []),
    ...(employer.length > 0 ? [make("employer", employer, { changed })] : []),
    ...(place.length > 0 ? [make("residence", place, { hedged: true })] : []),
  ];
}

function headOf(words: readonly Word[]): string {
  const end = words.findIndex((word, i) => i > 1 && contentOf(word).length === 0);
  return words[(end < 0 ? words.length : end) - 1]?.text ?? "";
}

/** The name that the words open with. Where nothing has a capital, a phrase with no article is taken for one. */
function nameAt(words: readonly Word[], caseless: boolean): string[] {
  const from = words[0]?.text === "the" && !caseless ? 1 : 0;
  const isName = (word: Word): boolean =>
    caseless ? !isFunctionWord(word.text) && contentOf(word).length > 0 : isCapitalised(word) || /^\d/.test(word.text);
  const end = words.findIndex((word, i) => i >= from && !isName(word));
  const name = words.slice(from, end < 0 ? undefined : end);
  if (/^(?:home|night|work|peace|fear|hope|bed|tech|sales|step)$/.test(name[0]?.text ?? "")) return [];
  return name.flatMap((word) => (word.text === "new" ? ["new"] : contentOf(word)));
}
