import { MemvouchError } from "../../domain/errors.ts";
import type { Scheme } from "../../learning/classifier.ts";

// training/recall/WRITING.md says what each label and mark means.

// biome-ignore format: a list of names reads best as a paragraph
export const STATEMENTS = {
  labels: [
    "health", "limit", "aversion", "liking", "opinion", "format", "manner", "rule", "procedure",
    "fact", "event", "plan", "wish", "supposing", "question", "request", "remark",
  ],
  marks: ["other", "leans"],
} as const;

export const REQUESTS = {
  labels: ["lookup", "list", "profile", "recap", "advice", "task", "formal", "world", "chat"],
  marks: ["others", "follows", "departs", "whole"],
} as const;

export interface LabelledText {
  readonly text: string;
  /** The assistant's question, if the text is a reply to one. */
  readonly question?: string;
  /** Its marks and its label. Where several labels are given, any of them is right. */
  readonly tags: readonly string[];
  /** Set if it may have marks that are not given. */
  readonly unmarked?: boolean;
}

/** A statement, requests that it bears on, and look-alikes that it does not bear on. */
export interface Example {
  readonly statement: string;
  readonly yes: readonly string[];
  readonly no?: readonly string[];
}

export interface FiledExample extends Example {
  readonly file: string;
  /** Whether its statement is a limit of health or safety. */
  readonly vital: boolean;
}

export interface ExampleSet {
  readonly bearing: readonly FiledExample[];
  readonly statements: readonly LabelledText[];
  readonly requests: readonly LabelledText[];
}

function linesOf(text: string): { line: string; number: number }[] {
  return text
    .split("\n")
    .map((line, at) => ({ line: line.trim(), number: at + 1 }))
    .filter(({ line }) => line !== "" && !line.startsWith("#"));
}

function malformed(file: string, number: number, remedy: string): MemvouchError {
  return new MemvouchError("INVALID_INPUT", `Line ${number} of ${file} is not an example. ${remedy}`);
}

/** Reads groups of a statement (`=`, or `!` for a limit of health), its requests (`+`) and its look-alikes (`-`). */
export function parseBearing(text: string, file: string): FiledExample[] {
  const examples: (FiledExample & { yes: string[]; no: string[] })[] = [];
  for (const { line, number } of linesOf(text)) {
    const [, sign, words] = /^([=!+-])\s*(\S.*)$/.exec(line) ?? [];
    const open = examples.at(-1);
    if (words && (sign === "=" || sign === "!"))
      examples.push({ statement: words, yes: [], no: [], file, vital: sign === "!" });
    else if (words && open) open[sign === "+" ? "yes" : "no"].push(words);
    else throw malformed(file, number, 'Start a statement with "=", and each of its requests with "+" or "-".');
  }
  return examples;
}

/** Reads lines such as `fact other leans: shes a midwife`. */
export function parseLabelled(text: string, file: string, { labels, marks }: Scheme): LabelledText[] {
  return linesOf(text).flatMap(({ line, number }): LabelledText[] => {
    const [, head = "", question, words] = /^([a-z ]+): (?:(.+?) >> )?(.+)$/.exec(line) ?? [];
    const [label = "", ...rest] = head.split(" ");
    if (!words || !labels.includes(label) || !rest.every((mark) => marks.includes(mark)))
      throw malformed(file, number, `Start it with one of ${labels.join(", ")}, and a colon.`);
    if (question === undefined) return [{ text: words, tags: [label, ...rest] }];
    // The reply alone shows that it leans on something, and only the two together show what it says.
    return [
      { text: words, tags: [...labels, ...rest] },
      { text: words, question, tags: [label, ...rest.filter((mark) => mark !== "leans")] },
    ];
  });
}
