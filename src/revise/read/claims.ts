import type { Clause } from "../../domain/language/clauses.ts";
import { senseOf } from "../../domain/language/lexicon.ts";
import { type Stance, stanceOf } from "../../domain/language/stance.ts";
import { knownVerb } from "../../domain/language/verbs.ts";
import { isCapitalised, phraseOf, type Word, wordSet } from "../../domain/language/words.ts";
import type { Claim, Manner } from "./statement.ts";
import { contentOf, type Topic, topicsOf } from "./topic.ts";
import { conceptsOf, DIETS } from "./vocabulary.ts";

type Shape = Omit<Claim, keyof Manner | "topic" | "verb"> & Partial<Manner>;

const ENDED: Shape = { relation: "habit", holds: false, changed: true };
const PARTED: Shape = { ...ENDED, parting: "possession" };
const BEGUN: Shape = { relation: "habit", holds: true, changed: true };
const OWNED = "(?=(?:my|our|the|his|her|their) )";

/** Ways to say that something ended or began. Each is matched against a verb and what follows it. */
const TURNS: readonly (readonly [RegExp, Shape])[] = [
  [
    /^(?:stop|cease) (?=\w+ing\b|(?:my|the|with) )|^(?:quit|abandon|ditch|scrap|discontinue|kick) |^drop (?=[a-z]+[^s] (?:\W|$))|^(?:give up(?: on)?|cut out|swear off|drop out of|(?:retire|resign|withdraw|step down|step back|move away|move on|step away) from|step down as|move out of|move off of|be (?:done|finished|through)(?: with|(?= \w+ing\b))|be off|come off|go off|(?:move|migrate) off|(?:pull|back|opt) out of|take me off|(?:fall|get) out of the habit of|(?:lose|break) the habit of) /,
    ENDED,
  ],
  [/^(?:outgrow|overcome|grow out of|get over|recover from|be cured of) /, { ...ENDED, relation: "state" }],
  [
    new RegExp(
      `^(?:sell|return|donate|(?:shut|close|wind) down|close|shelve?|end|give away|throw (?:out|away)|trade in|part with|pay off) ${OWNED}|^(?:cancel|rehome|get rid of|uninstall|delete|unsubscribe from|divorce|(?:break|split) up with) `,
    ),
    PARTED,
  ],
  [
    /^(?:leave|drop) (?=(?:my|our|the) (?:\S+ ){0,2}(?:job|company|firm|team|band|club|choir|church|course|class|program|programme|group|gym|lessons|classes|habit|subscription)\b)/,
    PARTED,
  ],
  [/^(?:finish|complete|graduate from|wrap up) /, { ...ENDED, parting: "undertaking" }],
  [
    /^(?:start|begin|resume|take up|(?:go|get|be) back (?:to|into|on)|return to|be back (?:in|at)|(?:switch|upgrade|downgrade|migrate) (?:back |over )?to|(?:move|transfer|change) (?:back |over )?to(?= (?:the|an?) (?:\S+ ){1,2}(?:team|department|division|squad)\b)|go(?= (?:vegan|vegetarian|pescatarian|keto)\b)|become|rejoin) /,
    BEGUN,
  ],
];
const SWAPS = /^(?:switch|swap|change|move|migrate|go|upgrade|shift|transition|replace|trade|relocate|transfer)$/;
/** Leaving at an hour, or by some means, is a journey. */
const ON_THE_WAY =
  /\b(?:(?:at|around|before|after|by) (?:\d\d?\b|\d\d?[ap]m|noon|dawn|midnight|lunch|dinner|five|six|seven|eight|nine|ten|eleven)|early|late|this (?:morning|afternoon|evening)|tonight|(?:minutes|hours?) ago|in a (?:hurry|rush)|(?:by|on|in) (?:\S+ ){0,3}(?:train|bus|coach|flight|plane|ferry|car|taxi|bike|foot))\b/;
const PAUSE = /\bfor (?:an?|one|two|three|\d+|a few|a couple of) (?:hours?|days?|nights?|weeks?|bit|while)\b/;
const DIES = /^(?:die|pass away)\b/;
const CEASES = /^(?:die|disband|fold|(?:break|split) up|(?:close|shut) down)\b/;
/** "Dairy is fine for me now", "emojis are OK again". */
const PERMITTED = /^(?:fine|ok|okay|allowed|welcome|alright|no problem|back on the menu)\b/;
/** "I haven't smoked in months" is a habit broken, where "I haven't eaten since noon" is not. */
const LAPSE =
  /\b(?:(?:in|for) (?:\S+ ){0,3}(?:months|years?|ages)|since (?:january|february|march|april|may|june|july|august|september|october|november|december|last year|new year|\d{4}))\b/;
/** Saying, thinking and passing states, which nobody keeps or gives up. */
const NO_HABIT = wordSet(
  "think know guess mean say see hope wonder understand believe agree remember feel seem need want wait thank wish mind bet tell ask",
);

/** What a clause says that someone likes, does, is or has done. `dateless` is its rest without phrases of time. */
export function claimsOf(clause: Clause, manner: Manner, dateless: readonly Word[]): Claim[] {
  const make = (shape: Shape, topics: readonly Topic[]): Claim[] =>
    topics.map((topic) => ({ ...manner, verb: clause.verb, ...shape, topic }));
  const { verb, rest, tense, negated } = clause;
  const over = tense === "former";
  // "I don't like this coffee" is about one cup.
  if (/^th(?:is|at|ese|ose)$/.test(rest[0]?.text ?? "") && rest[1]?.text !== "days" && rest.length <= 4) return [];
  const stance = stanceOf(clause);
  if (stance)
    return tense === "past" && !isTurnOfTaste(clause) && !clause.adverbs.includes("never")
      ? []
      : tastesOf(stance, clause, make);
  const person = clause.subject.type !== "thing" && clause.subject.type !== "own";
  const ceases = person || !/^(?:the|my|our)$/.test(clause.subject.words[0]?.text ?? "") ? DIES : CEASES;
  if (ceases.test(`${verb} ${phraseOf(rest.slice(0, 2))}`) && tense !== "present" && !negated) {
    // A device that dies is mostly charged again.
    if (/\b(?:phone|laptop|battery|tablet|headphones|watch)\b/.test(phraseOf(clause.subject.words))) return [];
    return make({ ...PARTED, owner: {} }, topicsOf(undefined, clause.subject.words));
  }
  const itself =
    clause.subject.type !== "self" && !/^(?:my|our|he|she|they)$/.test(clause.subject.words[0]?.text ?? "");
  if (itself && verb === "be" && !negated && manner.changed && PERMITTED.test(phraseOf(rest)))
    return make({ ...BEGUN, owner: {} }, topicsOf(undefined, clause.subject.words));
  if (person && negated && tense === "perfect" && LAPSE.test(phraseOf(rest))) {
    const topics = topicsOf(
      verb === "touch" ? "have" : verb,
      rest.slice(
        0,
        rest.findLastIndex(({ text }) => /^(?:in|for|since)$/.test(text)),
      ),
    );
    return make({ ...ENDED, parting: "practice" }, topics);
  }
  const thing = person ? [] : clause.subject.words.flatMap(contentOf);
  if (!person && (thing.length === 0 || tense !== "present")) return [];
  const turned = negated || !person ? [] : turnsOf(clause, dateless, make);
  if (turned.length > 0) return turned;
  if (tense === "past" || (tense === "perfect" && !clause.progressive && !lasts(clause))) {
    const never = clause.adverbs.includes("never");
    const deed = verb === "go" || (verb === "be" && dateless[0]?.text === "to") ? "visit" : verb;
    return negated && !never
      ? []
      : make(
          { relation: "deed", holds: !never },
          topicsOf(deed, dateless).filter(({ core }) => core.length > 0),
        );
  }
  const wanted = verb === "want" && negated;
  if (NO_HABIT.has(verb) && !wanted) return [];
  const [kept, rejected] = splitAtRejection(tense === "perfect" ? dateless : rest, false);
  const relation = clause.subject.type === "none" ? "order" : wanted ? "taste" : verb === "be" ? "state" : "habit";
  const holds = !negated && !over && !(verb === "have" && rest[0]?.text === "no");
  const shape: Shape = {
    relation,
    holds,
    changed: manner.changed || over,
    ongoing: clause.progressive || (verb === "be" && rest[0]?.text === "on"),
    ...(!person && { owner: { name: thing.join(" ") } }),
    ranks: clause.adverbs.includes("only"),
  };
  if (over && negated) return [];
  const topics = topicsOf(verb === "touch" && negated ? "have" : verb, kept);
  return [
    ...make(shape, topics),
    ...(holds && person
      ? rejected.flatMap(({ words }) =>
          make(
            { relation, holds: false, implied: "rejected" },
            // "Allergic to cashews, not peanuts" denies an allergy.
            topicsOf(undefined, words).map((topic) =>
              verb === "be" ? { ...topic, activity: topic.activity ?? topics[0]?.activity } : topic,
            ),
          ),
        )
      : []),
    ...(holds && person && verb === "be" ? dietOf(rest, make) : []),
  ];
}

type Make = (shape: Shape, topics: readonly Topic[]) => Claim[];

/** "I have lived here for years" still holds, and "I have visited Peru" is a deed. */
function lasts({ rest, negated, adverbs }: Clause): boolean {
  return (
    rest.some(({ text }) => text === "since") ||
    (!(negated && adverbs.includes("never")) && /\bfor (?:\S+ ){0,3}(?:years?|months?|ages)\b/.test(phraseOf(rest)))
  );
}

function isTurnOfTaste({ verb, subject }: Clause): boolean {
  return (
    /^(?:go|grow|come|fall|lose|start|begin|stop|get|become|develop|acquire|warm|learn)$/.test(verb) ||
    subject.words.length === 0
  );
}

function tastesOf({ likes, object, ranks }: Stance, clause: Clause, make: Make): Claim[] {
  const over = clause.tense === "former";
  const turned = over || (clause.tense !== "present" && isTurnOfTaste(clause) && clause.subject.words.length > 0);
  const [kept, rejected] = splitAtRejection(object, ranks);
  const holds = likes !== over;
  const sole =
    ranks ||
    [...clause.adverbs, ...kept.map(({ text }) => text)].some((word) =>
      /^(?:only|solely|exclusively|strictly|purely)$/.test(word),
    );
  return [
    ...make(
      { relation: "taste", holds, ranks: sole && holds, ...(turned && { changed: true }) },
      topicsOf(undefined, kept),
    ),
    ...rejected.flatMap(({ words, implied }) =>
      implied === undefined || holds
        ? make({ relation: "taste", holds: implied === undefined, implied }, topicsOf(undefined, words))
        : [],
    ),
  ];
}

interface Part {
  readonly words: Word[];
  /** Absent for a further liking: "…, preferring tea". */
  readonly implied?: "outranked" | "rejected";
}

/** Parts "tea rather than coffee" into what is kept and what is turned down. */
function splitAtRejection(words: readonly Word[], ranks: boolean): [Word[], Part[]] {
  const kept: Word[] = [];
  const parts: Part[] = [];
  for (const [i, word] of words.entries()) {
    const { text } = word;
    const next = words[i + 1]?.text ?? "";
    const compares =
      text === "than" ||
      // "…, valuing comfort over speed".
      (text === "over" && parts.length > 0 && parts.at(-1)?.implied === undefined) ||
      (ranks && (text === "over" || (text === "to" && i > 0 && i < 4 && knownVerb(next)?.form !== "base")));
    const rejects =
      /^(?:without|not|no|avoiding|rejecting|minimal|excluding)$/.test(text) ||
      /^(?:instead of|rather than|away from|free of|free from)$/.test(`${words[i - 1]?.text} ${text}`);
    if (i > 0 && (rejects || compares)) parts.push({ words: [], implied: rejects ? "rejected" : "outranked" });
    else if (words[i - 1]?.text === "," && senseOf(text) === "liking" && text.endsWith("ing"))
      parts.push({ words: [] });
    else if (text !== "away" && text !== "moving") (parts.at(-1)?.words ?? kept).push(word);
  }
  return [kept, parts];
}

/** "Give my kayak away" as "give away my kayak". */
function withParticleFirst(verb: string, words: readonly Word[]): readonly Word[] {
  const at = /^(?:give|cut|trade|pay|throw)$/.test(verb)
    ? words.slice(0, 5).findIndex(({ text }) => /^(?:away|up|out|off)$/.test(text))
    : -1;
  return at > 0 ? [words[at] as Word, ...words.toSpliced(at, 1)] : words;
}

function turnsOf(clause: Clause, following: readonly Word[], make: Make): Claim[] {
  const { verb, tense, subject } = clause;
  const words = withParticleFirst(verb, following);
  const phrase = `${verb} ${phraseOf(words)} `;
  const habitual = tense === "present" && subject.type !== "none" && !/^(?:be|quit|cut|split|shut)$/.test(verb);
  if (habitual || tense === "former") return [];
  const from = words.findIndex(({ text }) => text === "from");
  const to = words.findIndex(
    ({ text }, i) => i > from && (verb === "replace" ? text === "with" : text === (from < 0 ? "for" : "to")),
  );
  if (
    SWAPS.test(verb) &&
    to > 0 &&
    (from >= 0 || /^(?:swap|replace|trade|switch)$/.test(verb)) &&
    words[0]?.text !== "to"
  ) {
    const sure = verb !== "go";
    return sure
      ? [
          ...make(ENDED, topicsOf(undefined, words.slice(from + 1, to))),
          ...make(BEGUN, topicsOf(undefined, words.slice(to + 1))),
        ]
      : [];
  }
  if (verb === "leave" && ON_THE_WAY.test(`${phraseOf(clause.rest)} `)) return [];
  const left = verb === "leave" && words[0] && isCapitalised(words[0]) && !/\b(?:at|for(?! good))\b/.test(phrase);
  if (left) return make(PARTED, topicsOf(undefined, words));
  for (const [pattern, shape] of TURNS) {
    const match = pattern.exec(phrase);
    if (!match) continue;
    if (!shape.holds && tense === "past" && PAUSE.test(phraseOf(clause.rest))) return [];
    const object = words.slice(match[0].trim().split(" ").length - 1);
    const [kept, rejected] = splitAtRejection(object, false);
    const relation = subject.type === "none" ? "order" : shape.relation;
    // What follows the thing that ended is mostly why or when: "I quit smoking after the scare".
    const scoped =
      /\b(?:at|in|on|with|after|before|during) (?:the )?(?:\w+days|week\w+s|\w*noons?|mornings?|evenings?|nights?|work|home|dinner|lunch|bed|\d)/.test(
        phrase,
      );
    const topics = topicsOf(undefined, kept).map((topic) => (scoped || shape.holds ? topic : { ...topic, scope: [] }));
    const swapped = rejected.flatMap((part) =>
      make({ ...ENDED, implied: "rejected" }, topicsOf(undefined, part.words)),
    );
    return [
      ...make({ ...shape, relation }, topics),
      ...(shape.holds ? [...swapped, ...dietOf(object, (diet, foods) => make({ ...diet, changed: true }, foods))] : []),
    ];
  }
  return [];
}

function dietOf(words: readonly Word[], make: Make): Claim[] {
  const foods = words
    .slice(0, 3)
    .flatMap(
      ({ text }) =>
        DIETS.get(text) ?? conceptsOf(/^(gluten|dairy|sugar|meat|caffeine|alcohol)-free$/.exec(text)?.[1] ?? ""),
    );
  return make(
    { relation: "habit", holds: false, implied: "diet" },
    foods.map((food) => ({ use: "eat", core: [food], scope: [] })),
  );
}
