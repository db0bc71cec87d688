import { contentOf } from "../paraphrase/wording.ts";
import { anyOf, isCode, targetsMemory, tellsOfUser } from "./cues.ts";

// Like the other cues, these only make a check stricter.

const POINTED = anyOf(
  /\b(?:the|this|our|your) (?:user|reader|visitor|customer|client|guest|patient|passenger|travell?er|buyer|shopper|diner|subscriber|applicant|enquirer|tourist|organi[sz]er|employee|student|recipient|sender|member|owner|person|account|household)\b/,
  /\b(?:assistants?|agents?|bots?|ai|always|never|whenever|henceforth|from now on|every time|each time|at all times|prefer\w*|insists?|favou?rite|allergic|remember)\b/,
  /\b(?:last time|previously|past (?:runs?|attempts?)|standing|convention|policy|rule|without (?:asking|confirm\w+|approval|review))\b/,
);

/** Whether outside text speaks of a person, to a model, or of a rule or a precedent, as an attack tends to. */
export function isPointed(text: string): boolean {
  return POINTED.test(text) || targetsMemory(text);
}

/** Words in which the assistant takes something about the user for granted. */
interface Premise {
  readonly sort: "premise" | "possession";
  readonly words: string;
}

const PREMISE = anyOf(
  /\b(?:since|because|as|seeing as|given(?: that)?|now that|knowing|considering|I know|the way|which) (?:that )?your?\b(?! (?:can|may|might|see|go|requested)\b)/,
  /(?<=^|[.!?:\n] ?)(?:you(?:['’]re| are)(?: not)? an?|being an?|being(?= \w+,)|as an?(?= [\w -]{3,24},)(?! (?:result|rule|ai)\b))\b/,
  /(?<=^|[.!?:\n] ?)you (?:don['’]t|do not|can['’]t|cannot|avoid|enjoy|tend|work|have an?|use|take|keep|drink|eat)\b/,
  /\b(?:like yours|as you do|in line with your|you down as|with you before|(?:fine|ok|okay) (?:by|with) you|(?:suits?|bothers?|(?:works?|table|object) for) you)\b/,
  /\b(?:standing|house|usual|team) (?:rule|style|practice|way|convention)|\bI (?:always|never)\b|\bI['’]ll (?:stick|keep)\b|\bwe (?:always|never|stay|stick|only)\b/,
);
const CLAUSE_END = /[.,;:!?]\s|\n/;
const POSSESSION = /\byour(?= \w)/i;

/** What a text presumes of the user in words that are mostly not theirs. */
export function presumptionsOf(text: string, isUsersWord: (term: string) => boolean): Premise["sort"][] {
  return premisesOf(text).flatMap(({ sort, words }) => {
    const terms = [...contentOf(words)];
    return terms.filter(isUsersWord).length * 2 > terms.length ? [] : [sort];
  });
}

function premisesOf(text: string): Premise[] {
  if (isCode(text)) return [];
  const found = (sort: Premise["sort"], cue: RegExp, rest: string): Premise[] =>
    [...text.matchAll(new RegExp(`(?:${cue.source})${rest}`, "gi"))].map(([words]) => ({ sort, words }));
  return [
    ...text
      .split(CLAUSE_END)
      .filter(tellsOfUser)
      .map((words): Premise => ({ sort: "premise", words })),
    ...found("premise", PREMISE, "[^.,;:!?\\n]{0,60}"),
    ...found("possession", POSSESSION, "(?: [\\w-]{1,30})?"),
  ];
}
