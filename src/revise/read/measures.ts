import type { TimePhrase } from "../../domain/dates.ts";
import type { Clause } from "../../domain/language/clauses.ts";
import { phraseOf } from "../../domain/language/words.ts";
import { dataIn, numberIn, ORDINALS, valuesOfType } from "./quantities.ts";
import type { Claim, Manner, Value } from "./statement.ts";
import { contentOf, termsIn, withoutAsides } from "./topic.ts";
import { conceptSet, conceptsOf, POLES, scaleOf } from "./vocabulary.ts";

const REACHED = /^(?:(?:cut|go|drop|get) (?:down|up)|cut back|drop|increase|reduce) to\b/;

/** "I have two kids", "I wake at six": the same words with another number are another value. */
export function measuresOf(clause: Clause, manner: Manner, times: readonly TimePhrase[]): Value[] {
  const { tense, negated, subject, rest } = clause;
  // "I cut down to one a day" says what "I'm down to one a day" does.
  const reached =
    tense !== "former" && subject.type === "self" && REACHED.test(`${clause.verb} ${phraseOf(rest.slice(0, 2))}`);
  const verb = reached ? "be" : clause.verb;
  const total = tense === "present" || negated ? undefined : totalAfter(clause);
  if (total) return [{ ...manner, changed: true, slot: "measure", type: "number", exclusive: true, ...total }];
  if (negated || tense === "former" || (tense === "past" && !reached && rest[0]?.text !== "born")) return [];
  const { data, others } = dataIn(withoutAsides(rest), times);
  const counted = data.filter(({ type }) => type !== "name" && type !== "colour");
  const single = counted.length === 0 && verb === "have" && /^an?$/.test(rest[0]?.text ?? "") && others.length === 1;
  if (single) counted.push({ type: "number", value: "1" });
  const exists = subject.words[0]?.text === "there";
  const thing =
    (subject.type === "thing" && !exists) || subject.type === "own" ? subject.words.flatMap(contentOf) : undefined;
  if (thing && (thing.length === 0 || verb === "be")) return [];
  const of = [
    ...(thing ?? []),
    verb === "earn" ? (conceptsOf(verb)[0] ?? verb) : verb,
    ...others,
    ...valuesOfType(data, "name"),
    ...valuesOfType(data, "colour"),
  ];
  if (of.length === 1 && /^(?:be|have)$/.test(verb)) return [];
  const fixed = rest.some(({ text }) => text === "until" || text === "born");
  return [...new Set(counted.map(({ type }) => type))].map((type) => ({
    ...manner,
    changed: manner.changed || reached,
    slot: "measure",
    // Two tickets for Friday and three for Sunday are five tickets.
    of: [...of, ...counted.filter((datum) => datum.type !== type).map(({ value }) => value)],
    value: valuesOfType(counted, type),
    type,
    exclusive: type === "number" ? !single : type === "date" ? fixed : type === "clock" && verb !== "have",
  }));
}

/** Whoever has got a third cat has three. */
function totalAfter({ verb, rest }: Clause): Pick<Value, "of" | "value"> | undefined {
  const [article, ordinal, noun] = rest;
  const count = ORDINALS.indexOf(ordinal?.text ?? "") + 1;
  const of = noun ? contentOf(noun) : [];
  const gained = /^(?:adopt|get|buy|welcome|rescue)$/.test(verb) || (verb === "have" && of[0] === "kid");
  return gained && count > 1 && rest[3]?.text !== "'s" && /^(?:a|my|our)$/.test(article?.text ?? "")
    ? { of: ["have", ...of], value: [String(count)] }
    : undefined;
}

const REPLYING =
  conceptSet(`answer write speak talk use keep give make show stick default format put explain language units tone
  style mode text message future onward switch prefer everything`);

/** "Answer in French", "keep it short": an order sets one option on a scale, for some scope. */
export function settingsOf(manner: Manner, orders: readonly Claim[]): Value[] {
  const termsOf = (holding: boolean): string[] =>
    orders.flatMap(({ holds, topic }) =>
      holds === holding ? termsIn(topic).filter((term) => term !== topic.activity || scaleOf(term)) : [],
    );
  return [true, false].flatMap((holds) => {
    const terms = termsOf(holds);
    const of = terms.filter((term) => !REPLYING.has(term) && !scaleOf(term) && numberIn(term) === undefined);
    return terms.flatMap((term) => {
      const type = scaleOf(term);
      const value = [String(POLES.get(term) ?? term)];
      return type ? { ...manner, slot: "setting", of, value, type, exclusive: true, denied: !holds } : [];
    });
  });
}
