import type { Clause } from "../../domain/language/clauses.ts";
import { isFunctionWord } from "../../domain/language/grammar.ts";
import { senseOf } from "../../domain/language/lexicon.ts";
import { isCapitalised, phraseOf, type Word, wordSet } from "../../domain/language/words.ts";
import { FRAMES, type Frame } from "./frames.ts";
import { PASSING } from "./manner.ts";
import { kindOfName, soundsLikeProduct } from "./products.ts";
import { numberIn } from "./quantities.ts";
import type { Manner, Value } from "./statement.ts";
import { contentOf, isSubset, topicsOf } from "./topic.ts";
import { CATEGORIES, DIETS, isTrade } from "./vocabulary.ts";

/** In these slots a name and a description can be the same thing: "Norvik" and "a shipping firm". */
const NAMED_SLOTS = /^(?:residence|street|hometown|birthplace|employer|school|partner)$/;
const CIVIL_STATUS =
  /^(?:be|get) (single|married|engaged|divorced|separated|widowed) (?:\W|$|(?:again|now|to|with|in|on|for|and) )/;
const ON_THE_SIDE =
  /\b(?:part-time|weekends?|\w+days|side|summers?|winters?|second|holiday home|vacation home|amateur|volunteer)\b/;

interface Context {
  readonly clause: Clause;
  readonly manner: Manner;
  /** The clause's rest, without its phrases of time. */
  readonly words: readonly Word[];
  /** Its verb and `words`, for matching. */
  readonly phrase: string;
  /** The writer uses no capitals, so names do not show. */
  readonly caseless: boolean;
}

/** Where someone lives and works, and the other facts of which a person has one at a time. */
export function lifeValuesOf(clause: Clause, manner: Manner, words: readonly Word[], caseless: boolean): Value[] {
  const parted =
    clause.negated &&
    clause.verb === "be" &&
    clause.subject.type === "self" &&
    /^(?:together|a couple|an item)\b/.test(phraseOf(words));
  if (parted) return [{ ...manner, slot: "partner", of: [], value: [], type: "any", exclusive: true }];
  if (clause.negated && manner.changed && clause.tense === "present") {
    const stated = lifeValuesOf({ ...clause, negated: false }, manner, words, caseless);
    // With more words it denies less: "I no longer work at Norvik on Fridays".
    const said = words.flatMap(contentOf);
    return stated.flatMap((value) =>
      (said.length > 0 && isSubset(said, value.value)) || EITHER_OR.some(([slot]) => slot === value.slot)
        ? { ...value, denied: true }
        : [],
    );
  }
  if (clause.negated || clause.tense === "former") return [];
  const phrase = `${clause.verb} ${phraseOf(words)} `;
  const context = {
    clause,
    words,
    phrase,
    caseless,
    manner: { ...manner, additive: manner.additive || ON_THE_SIDE.test(phrase) },
  };
  return [...FRAMES.flatMap((frame) => framed(frame, context) ?? []), ...described(context), ...owned(context)];
}

/** "I have a Honda" names a car, and "I use an iPhone" a phone, which need not be the only one. */
function owned(context: Context): Value[] {
  const { clause, words } = context;
  if (!/^(?:have|own|use)$/.test(clause.verb) || !/^an?$/.test(words[0]?.text ?? "") || !holdsNow(clause)) return [];
  const named = words.slice(1).filter((word) => !/^\d/.test(word.text) && contentOf(word).length > 0);
  const kind = kindOfName(named.at(-1)?.text ?? "");
  const value = named.flatMap(contentOf);
  if (kind === "car") return [make(context, kind, value, { exclusive: false })];
  return kind === "phone" ? [make(context, "attribute", value, { of: [kind], exclusive: false })] : [];
}

function make({ manner }: Context, slot: string, value: readonly string[], more: Partial<Value> = {}): Value {
  return { ...manner, slot, of: [], value, type: "any", exclusive: true, ...more };
}

export function holdsNow({ tense, progressive, rest }: Clause): boolean {
  return tense === "present" || (tense === "perfect" && (progressive || /\b(?:for|since)\b/.test(phraseOf(rest))));
}

function framed({ slot, pattern, aspect }: Frame, context: Context): Value | undefined {
  const { clause, manner, words, phrase, caseless } = context;
  const timeless = aspect === "birth" || aspect === "hint" || /^(?:be|quit|split)$/.test(clause.verb);
  const match =
    (aspect === "state" ? holdsNow(clause) : clause.tense !== "present" || timeless) && pattern.exec(phrase);
  if (!match) return undefined;
  if (aspect === "end") {
    // "I'm unemployed" can end, while "I quit my job" stays true.
    return make(context, slot, [], {
      changed: true,
      type: clause.tense === "present" && clause.verb === "be" ? "lack" : "any",
    });
  }
  const following = words.slice(match[0].trim().split(" ").length - 1);
  const more = {
    changed: manner.changed || aspect === "change",
    hedged: manner.hedged || (aspect === "hint" && !manner.changed),
  };
  if (slot === "residence" && aspect === "change" && (isTool(following) || SHORT_STAY.test(phraseOf(clause.rest))))
    return undefined;
  const name = NAMED_SLOTS.test(slot) ? nameAt(following, caseless, slot === "street") : [];
  if (name.length > 0) return make(context, slot, name, more);
  const core = topicsOf(undefined, following)[0]?.core ?? [];
  if (core.length === 0) return undefined;
  if (!NAMED_SLOTS.test(slot))
    return make(context, slot, core, { ...more, exclusive: clause.verb !== "study" || /\bat\b/.test(phrase) });
  // One also starts "at the gym".
  const vague = aspect === "hint" || /^(?:start|begin) (?:at|with|by|for) (?:the|a new) /.test(phrase);
  const describes = !vague && /^(?:an?|the)$/.test(following[0]?.text ?? "");
  return describes ? make(context, slot, core, { ...more, type: "description", exclusive: false }) : undefined;
}

const SHORT_STAY = /\bfor (?:an?|one|two|three|a few|a couple of) (?:days?|nights?|weeks?|weekend)\b|\btemporarily\b/;
/** People move to a town for reasons such as these, and to a tool for any other. */
const LIFE_REASON =
  /\b(?:work|job|role|career|love|family|school|uni\w*|college|stud\w+|degree|phd|master\w*|good|wife|husband|partner|\w+friend|kids|parents|weather|sun|start|change|life|rent|retirement|years?|months?|while|now|summer|winter|reasons)\b/;

/** Whether what someone moved to is a product, and so no town. */
function isTool([first, ...after]: readonly Word[]): boolean {
  if (!first) return false;
  const purpose = /^(?:\S+ )?for (?!an? |the )(.+)/.exec(phraseOf(after))?.[1];
  return (
    kindOfName(first.text) !== undefined ||
    soundsLikeProduct(first.raw) ||
    (purpose !== undefined && !LIFE_REASON.test(purpose))
  );
}

/** A way to put a fact, with nothing after it that would keep it to some days. */
const whole = (way: string): RegExp => new RegExp(`^${way} (?:[.!;]|$|(?:now|in|again|anymore|these days) (?:\\W|$))`);

/** Facts with two or three values, of which one holds. */
const EITHER_OR: readonly (readonly [slot: string, RegExp, value: string])[] = [
  ["household", /^live (?:alone|on my own|by myself) /, "alone"],
  [
    "household",
    /^live with (?!.*\b(?:dogs?|cats?|pets?)\b)(?:my|an?|two|three|\w+mates) (?:\S+ )?(?:\W|$|now )/,
    "shared",
  ],
  ["workplace", whole("(?:work|go|be)(?: fully)? (?:remote(?:ly)?|from home)"), "remote"],
  ["workplace", whole("(?:work|be back) (?:(?:in|at|from) the office|on-?site)(?: full.time)?"), "office"],
  ["workplace", whole("(?:work|go|be) hybrid"), "hybrid"],
  ["hours", whole("(?:work|go|be) part-time"), "part"],
  ["hours", whole("(?:work|go|be) full-time"), "full"],
];

const NO_POST = wordSet(`student undergraduate undergrad freshman sophomore junior senior pupil candidate member regular
  customer client patient guest volunteer beginner novice natural pro expert whiz resident`);

/** What "I am…" and "I became…" say: age, diet, civil status, trade. */
function described(context: Context): Value[] {
  const { clause, manner, words, phrase, caseless } = context;
  if (clause.verb === "graduate" && clause.tense !== "present")
    return [make(context, "studies", [], { changed: true })];
  const became = clause.tense !== "present" && /^(?:become|go|turn|get)$/.test(clause.verb);
  const either = EITHER_OR.find(([, pattern]) => pattern.test(phrase));
  if (either && (became || (holdsNow(clause) && !PASSING.test(phraseOf([...clause.lead, ...clause.rest])))))
    return [make(context, either[0], [either[2]], { changed: manner.changed || became, additive: false })];
  if (!became && !(clause.verb === "be" && holdsNow(clause))) return [];
  const values: Value[] = [];
  const add = (slot: string, value: readonly (string | undefined)[], more: Partial<Value> = {}): void => {
    const known = value.filter((term) => term !== undefined);
    if (known.length > 0) values.push(make(context, slot, known, { changed: manner.changed || became, ...more }));
  };
  add("status", [CIVIL_STATUS.exec(phrase)?.[1]]);
  const age = numberIn(/^(?:be|turn) (\d\d?|[a-z-]+)(?: years old| now)? (?:\W|$)/.exec(phrase)?.[1] ?? "");
  add("age", [age?.toString()]);
  if (/^be (?:an? )?(?:freelancer?|self-employed) /.test(phrase))
    add("employer", ["freelance"], { type: "description", exclusive: false });
  if (words[2]?.text === "major" && /^an?$/.test(words[0]?.text ?? "")) add("major", contentOf(words[1] as Word));
  add("diet", [words.slice(0, 3).find(({ text }) => DIETS.has(text))?.text]);

  const end = words.findIndex((word, i) => i > 1 && contentOf(word).length === 0);
  const title = words.slice(0, end < 0 ? undefined : end);
  const judged = title.some(({ text }) => senseOf(text) === "praise" || senseOf(text) === "blame");
  const introduced = /^(?:an?|the)$/.test(title[0]?.text ?? "") && !judged && clause.verb !== "get";
  if (introduced && isTrade(title)) {
    const studies = title.at(-1)?.text === "student";
    add(studies ? "studies" : "occupation", studies ? ["student"] : title.flatMap(contentOf), { exclusive: false });
  }
  // Whatever one is "at Norvik" is a post there, with few exceptions.
  if (introduced && words[title.length]?.text === "at" && !NO_POST.has(title.at(-1)?.text ?? ""))
    add("employer", nameAt(words.slice(title.length + 1), caseless), { hedged: manner.hedged || !isTrade(title) });
  // "I'm in Toronto now" may be a trip, and "I'm with Quillon now" a meeting.
  const slot = { in: "residence", at: "employer", with: "employer" }[words[0]?.text as "in"];
  if (typeof slot === "string" && manner.changed) add(slot, nameAt(words.slice(1), false), { hedged: true });
  return values;
}

/** The name that the words open with. Where nothing has a capital, a phrase with no article is taken for one. */
function nameAt(words: readonly Word[], caseless: boolean, numbered = false): string[] {
  const called = words.slice(0, 4).findIndex(({ text }) => text === "called" || text === "named");
  const from = called >= 0 ? called + 1 : words[0]?.text === "the" && !caseless ? 1 : 0;
  const isName = (word: Word): boolean =>
    /^\d/.test(word.text)
      ? numbered
      : caseless
        ? !isFunctionWord(word.text) && (word.text === "new" || contentOf(word).length > 0)
        : isCapitalised(word);
  const end = words.findIndex((word, i) => i >= from && !isName(word));
  const name = words
    .slice(from, end < 0 ? undefined : end)
    .flatMap((word) => (word.text === "new" ? ["new"] : contentOf(word)));
  // One also moves to Python or to Tuesdays, and works at home.
  if (!numbered && /^(?:\d{1,2}|[b-h])$/.test(words[from + 1]?.text ?? "")) return [];
  const other =
    name.length === 1 &&
    (CATEGORIES.has(name[0] ?? "") || /^(?:work|peac|fear|hope|bed|tech|sale|\w+day)$/.test(name[0] ?? ""));
  return other && !/^(?:oracl|heroku|vercel)$/.test(name[0] ?? "") ? [] : name;
}
