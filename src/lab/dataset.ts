import { MemvouchError } from "../domain/errors.ts";
import { shuffled } from "../util/random.ts";
import type { Case, Question } from "./case.ts";
import type { Figure } from "./score/figures.ts";

export interface Dataset {
  readonly name: string;
  /** Its source, or a caveat, in a line for the report. */
  readonly note?: string;
  readonly cases: readonly Case[];
  /** What is measured on it, the most telling first. */
  figures(k: number): readonly Figure[];
}

export interface Selection {
  readonly categories?: readonly string[];
  /** At most this many questions, always the same ones, from as few stores as can be. */
  readonly limit?: number;
}

/** A part of a data set, for a quick look. The stores that remain keep all their messages. */
export function subset(dataset: Dataset, { categories, limit }: Selection): Dataset {
  const inCategory = (question: Question): boolean => categories?.includes(question.category) ?? true;
  let room = limit ?? Number.POSITIVE_INFINITY;
  const inOrder = <T>(values: readonly T[]): readonly T[] =>
    limit === undefined ? values : shuffled(values, dataset.name);
  const cases = inOrder(dataset.cases).flatMap((whole) => {
    const questions = inOrder(whole.questions.filter(inCategory)).slice(0, room);
    room -= questions.length;
    return questions.length > 0 ? [{ ...whole, questions }] : [];
  });
  if (cases.length > 0) return { ...dataset, cases };
  const known = new Set(dataset.cases.flatMap((each) => each.questions.map((question) => question.category)));
  throw new MemvouchError(
    "INVALID_INPUT",
    `No question of ${dataset.name} is left. Its categories are: ${[...known].join(", ")}.`,
  );
}
