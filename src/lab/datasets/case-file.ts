import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import { DAY, parseTime, toIso } from "../../domain/time.ts";
import { fold } from "../../text/terms/terms.ts";
import { type Case, type CaseMessage, type Conversation, type Fact, messagesOf, USES, type Use } from "../case.ts";
import type { Dataset } from "../dataset.ts";
import { allAt, only, recallAt, SERVED, UPDATE_WINS, WITHHELD } from "../score/figures.ts";
import { EXACT, INFLUENCE_FIGURES } from "../score/influence.ts";
import { checkCases, parseWritten, type WrittenCase } from "./case-format.ts";
import { plainPath, reading, readText } from "./files.ts";
import { dayAfter, START } from "./loose.ts";
import { bearing, changes, stories } from "./understanding.ts";

/** Reads a user's own cases from a file. docs/lab.md gives the formats. */
export function caseFile(path: string): Dataset {
  const text = readText(path);
  const name = basename(plainPath(path)).replace(/\.\w+$/, "");
  return reading(path, () => {
    if (/^\s*(?:changed|kept)\t/.test(text)) return { name, ...changes(text) };
    const written = parseWritten(text);
    if (Array.isArray(written)) return { name, ...(written[0]?.said ? bearing : stories)(written) };
    const file = checkCases(written);
    const cases = file.cases.map(caseOf);
    requireUnique(
      "case id",
      cases.map((each) => each.id),
    );
    const graded = cases.some((each) =>
      each.questions.some(({ facts }) => facts.some(({ use }) => use === "control" || use === "bound")),
    );
    return {
      name: file.name ?? name,
      note: file.note,
      cases,
      figures: (k) => [recallAt(k), allAt(k), SERVED, WITHHELD, UPDATE_WINS, ...(graded ? INFLUENCE_FIGURES : [])],
    };
  });
}

export const BUNDLED = ["sample", "influence"] as const;

/** The model-labelled cases that come with memvouch. */
export function bundled(name: (typeof BUNDLED)[number]): Dataset {
  const dataset = caseFile(fileURLToPath(new URL(`../../../assets/lab/${name}.yaml`, import.meta.url)));
  if (name === "sample") return dataset;
  const categories = new Set(dataset.cases.flatMap(({ questions }) => questions.map(({ category }) => category)));
  const byCategory = [...categories].map((category) => only([category], `${category} Exact`, EXACT));
  return { ...dataset, figures: () => [...INFLUENCE_FIGURES, ...byCategory] };
}

function caseOf(written: WrittenCase, position: number): Case {
  const id = written.id ?? String(position + 1);
  let last = toIso(START - DAY);
  const conversations = written.conversations.map((conversation, c): Conversation => {
    last = conversation.at ?? toIso((parseTime(last)?.at ?? START) + DAY);
    const messages = conversation.messages.map((message, m) => {
      last = message.at ?? last;
      return { ...message, at: last, ref: message.ref ?? `s${c + 1}:${m + 1}` };
    });
    return { id: `s${c + 1}`, messages };
  });
  const messages = messagesOf(conversations);
  requireUnique(
    `ref in case ${id},`,
    messages.map((message) => message.ref),
  );
  const now = dayAfter(conversations);
  const searchable = messages.map((message) => ({ message, plain: plain(message.content) }));
  const questions = written.questions.map((question, q) => {
    const place = `case ${id}, question ${q + 1}`;
    const facts = USES.flatMap((use) => question[use].map((fact) => locate(fact, use, searchable, place)));
    if (facts.length === 0 && !question.answer) {
      throw new Error(`${place} has nothing to check. Give it an answer, or facts under ${USES.join(", ")}`);
    }
    const { text, category, answer } = question;
    const recent =
      question.recent.length > 0 ? question.recent.map(({ role, content }) => ({ role, content })) : undefined;
    return { id: `${id}/${q + 1}`, text, category, now: question.now ?? now, recent, answer, facts };
  });
  return { id, conversations, questions };
}

/** Quotes are matched whatever their case, spacing and punctuation. */
function plain(text: string): string {
  return fold(text)
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
}

function locate(
  { text, ref }: { readonly text: string; readonly ref?: string },
  use: Use,
  searchable: readonly { readonly message: CaseMessage; readonly plain: string }[],
  place: string,
): Fact {
  const quote = plain(text);
  const matches = searchable.filter((each) => (ref ? each.message.ref === ref : each.plain.includes(quote)));
  const whole = matches.filter((each) => each.plain === quote);
  const [found, another] = whole.length > 0 ? whole : matches;
  if (found && !another) return { text, use, ref: found.message.ref, partial: found.plain !== quote };
  if (ref) throw new Error(`${place}: no message has the ref "${ref}"`);
  const problem = found
    ? `several messages hold "${text}". Quote more of it`
    : `no message holds "${text}". Quote its words`;
  throw new Error(`${place}: ${problem}, or give the message a ref and write { text: …, ref: … }`);
}

function requireUnique(what: string, values: readonly string[]): void {
  const seen = new Set<string>();
  const twice = values.find((value) => seen.size === seen.add(value).size);
  if (twice !== undefined) throw new Error(`the ${what} "${twice}" is used twice`);
}
