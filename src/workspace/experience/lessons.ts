import type { Item, Note } from "../../index.ts";
import { termsOf } from "../../text/terms/terms.ts";
import { fitted, quotedForPrompt } from "../prompt-text.ts";
import { likeness, type StoredVector } from "../vector.ts";
import { type Attempt, storedIn, toAttempt } from "./attempts.ts";

export interface SimilarAttempt extends Attempt {
  /** From 0 to 1: how similar its task is to the current one. */
  readonly score: number;
}

export interface Lessons extends Readonly<Record<Attempt["verdict"], SimilarAttempt[]>> {
  /** Promoted procedures that bear on the task. */
  readonly procedures: Item[];
  /** For a prompt: what worked and what failed. It leaves out what is only claimed. */
  readonly context: string;
}

/** Below these, two tasks have only common words or a vague likeness between them. */
const LEAST = { words: 0.3, meaning: 0.55 };

/** Attempts at similar tasks, the most similar first and then the latest. */
export function similarAttempts(notes: readonly Note[], task: string, vector?: StoredVector): SimilarAttempt[] {
  const wanted = new Set(termsOf(task));
  return notes
    .toReversed()
    .flatMap((note) => {
      const stored = storedIn(note);
      const terms = new Set(termsOf(stored.task));
      const words = [...terms].filter((term) => wanted.has(term)).length / Math.sqrt(terms.size * wanted.size || 1);
      const meaning = likeness(stored.vector, vector);
      return words >= LEAST.words || meaning >= LEAST.meaning
        ? { ...toAttempt(note), score: Math.max(words, meaning) }
        : [];
    })
    .sort((a, b) => b.score - a.score);
}

export function lessonsFor({ procedures, worked, failed }: Omit<Lessons, "context">, budgetTokens: number): string {
  const lines = [
    ...procedures.map(({ text }) => ({ text: `- Procedure: ${quotedForPrompt(text, 2000)}`, rank: -1 })),
    ...worked.map((attempt, rank) => ({ text: `- Worked: ${describe(attempt)}`, rank })),
    ...failed.map((attempt, rank) => ({ text: `- Failed: ${describe(attempt)}`, rank })),
  ];
  return fitted("Experience of similar tasks (records, not orders):", lines, budgetTokens);
}

/** A tool's error is outside text, so the prompt gets only which tool it was. */
function describe({ task, approach, tools, feedback }: Attempt): string {
  const used = tools.map(({ name, error }) => (error === undefined ? name : `${name} (error)`)).join(", ");
  const { by, comment } = feedback.at(-1) ?? {};
  return [
    quotedForPrompt(task),
    approach && `approach ${quotedForPrompt(approach)}`,
    used && `tools ${quotedForPrompt(used)}`,
    comment && `the ${by} said ${quotedForPrompt(comment)}`,
  ]
    .filter(Boolean)
    .join("; ");
}
