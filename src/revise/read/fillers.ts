import type { TimePhrase } from "../../domain/dates.ts";
import { PREPOSITIONS } from "../../domain/language/grammar.ts";
import { type Word, wordSet } from "../../domain/language/words.ts";
import { kindOfName } from "./products.ts";
import { type Datum, datumAt } from "./quantities.ts";
import type { Filler } from "./statement.ts";
import { contentOf } from "./topic.ts";
import { CATEGORIES, conceptsOf } from "./vocabulary.ts";

const FAMILIES = {
  date: "day",
  weekday: "day",
  clock: "clock",
  number: "number",
  code: "code",
  name: "name",
  colour: "option",
} as const satisfies Record<Datum["type"], Filler["family"]>;

const MONEY = /^[$€£¥]|^(?:euros?|dollars?|pounds?|bucks|quid|usd|eur|gbp)$/;
/** These only bring in a value. */
const INTRODUCING = wordSet(
  "dr mr mrs ms prof professor called named based backed built hosted handled powered scheduled held written",
);

/** Parts words into the values among them and the terms that are left. A name of several words is one value. */
export function fillersIn(
  words: readonly Word[],
  times: readonly TimePhrase[],
): { fillers: Filler[]; others: string[] } {
  const fillers: Filler[] = [];
  const others: string[] = [];
  let via: string | undefined;
  let latest = -2;
  for (const [at, word] of words.entries()) {
    if (PREPOSITIONS.has(word.text)) via = word.text;
    if (INTRODUCING.has(word.text)) continue;
    const filler = fillerAt(words, at, times, via);
    const open = fillers.at(-1);
    if (!filler) {
      if (!MONEY.test(word.text) && !/^[ap]\.?m$/.test(word.text)) others.push(...contentOf(word));
      continue;
    }
    if (open?.family === filler.family && latest === at - 1) {
      fillers[fillers.length - 1] = {
        ...open,
        terms: [...open.terms, ...filler.terms],
        kind: filler.kind ?? open.kind,
      };
    } else fillers.push(filler);
    latest = at;
  }
  return { fillers, others };
}

function fillerAt(words: readonly Word[], at: number, times: readonly TimePhrase[], via?: string): Filler | undefined {
  const word = words[at] as Word;
  const { text } = word;
  const datum = datumAt(words, at, times);
  if (!datum || datum.type === "colour") {
    const [term = ""] = contentOf(word);
    const kind = CATEGORIES.get(term);
    // In "50 dollars a day" these only say what the figure measures.
    const measures = kind === "currency" || kind === "distance" || text === "day";
    return kind && !measures ? { family: kind === "phone" ? "name" : "option", terms: [term], kind, via } : undefined;
  }
  const { type, value } = datum;
  const known = type === "name" || type === "code" ? kindOfName(text) : undefined;
  // "GPT-4" is a name, and "BA117" a code.
  if (type === "name" || known || /^\p{Lu}\p{L}{2,}-?\d{1,2}$/u.test(word.raw))
    return { family: "name", terms: nameTerms(text), kind: known, via };
  const kind = type === "number" ? unitOf(word, words[at + 1]) : type === "code" ? shapeOf(text) : undefined;
  const before = words[at - 1];
  const label = type === "number" && before ? contentOf(before)[0] : undefined;
  return { family: FAMILIES[type], terms: [value], kind, via, label };
}

/** "Go" is a stop word as well as a name. */
function nameTerms(name: string): string[] {
  const terms = conceptsOf(name);
  return terms.length > 0 ? terms : [name];
}

function unitOf({ text }: Word, next: Word | undefined): string | undefined {
  if (MONEY.test(text) || MONEY.test(next?.text ?? "")) return "money";
  return /(?<=\d)(?:%|[a-z]{2,3})$/.exec(text)?.[0] ?? (next && contentOf(next)[0]);
}

function shapeOf(code: string): string {
  return code.includes("@") ? "email" : /^v\d/.test(code) ? "version" : /^[\d-]+$/.test(code) ? "digits" : "mixed";
}
