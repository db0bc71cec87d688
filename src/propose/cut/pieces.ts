import type { Span } from "../../domain/proposal.ts";
import { clausesOf } from "../../text/language/clauses.ts";
import { wordsOf } from "../../text/language/words.ts";
import { typeOf } from "../kind/kind.ts";

/** Anything longer is cut as usual, or it would seldom fit a budget. */
const LONGEST_PIECE = 1500;
const MOST_PIECES = 100;

const STEP_NUMBER = /(?<=^|\s)(\d{1,2})[.)](?= +\S)/g;
/** Code in backticks, and a command whose lines end in a backslash. */
const CODE = /```[^`]{1,1500}```|`[^`\n]{1,1500}`|^(?:.{1,300}\\\r?\n){1,30}.{1,300}/gm;
const JSON_OPENING = /\[?\s{0,80}\{\s{0,80}"/;

/** The stretches of a message that mean nothing in parts: numbered procedures, commands and JSON records. */
export function piecesIn(text: string): Span[] {
  const code = Array.from(text.matchAll(CODE), (match) => ({ start: match.index, end: match.index + match[0].length }));
  return [...proceduresIn(text), ...code, ...recordIn(text)]
    .filter(({ start, end }) => end - start <= LONGEST_PIECE)
    .slice(0, MOST_PIECES);
}

function proceduresIn(text: string): Span[] {
  const lists: number[][] = [];
  for (const { 1: number, index } of text.matchAll(STEP_NUMBER)) {
    if (number === "1" && lists.length < MOST_PIECES) lists.push([index]);
    else if (Number(number) === (lists.at(-1)?.length ?? -2) + 1) lists.at(-1)?.push(index);
  }
  return lists.flatMap((starts) => {
    const [first, last] = [starts[0], starts.at(-1)] as [number, number];
    if (starts.length < 2 || last - first > LONGEST_PIECE) return [];
    const end = last + (/^\S+ +[^\n.!?]*/.exec(text.slice(last, last + LONGEST_PIECE))?.[0].length ?? 0);
    const steps = starts.map((start, at) => text.slice(start, starts[at + 1] ?? end).replace(/^\S+/, ""));
    // A numbered list of facts about someone is no procedure, and each of them may change by itself.
    if (steps.filter(isAboutSomeone).length >= steps.length / 2) return [];
    const lead = /:\s*$/.exec(text.slice(Math.max(0, first - 8), first))?.[0].length ?? 0;
    return { start: first - lead, end };
  });
}

function isAboutSomeone(step: string): boolean {
  const words = wordsOf(step);
  const clauses = clausesOf(words);
  const { kind } = typeOf(words, clauses);
  const isPersonal = clauses.some(
    ({ subject }) => subject.type === "self" || subject.type === "own" || subject.type === "other",
  );
  return kind === "preference" || (isPersonal && (kind === "fact" || kind === "constraint"));
}

function recordIn(text: string): Span[] {
  const start = text.search(JSON_OPENING);
  const end = text.lastIndexOf(text[start] === "[" ? "]" : "}") + 1;
  if (start < 0 || end - start > LONGEST_PIECE) return [];
  try {
    JSON.parse(text.slice(start, end));
    return [{ start, end }];
  } catch {
    return [];
  }
}
