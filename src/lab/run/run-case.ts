import { createHash } from "node:crypto";
import type { DiskCache } from "../cache/disk-cache.ts";
import type { Case } from "../case.ts";
import { FactMatcher } from "../score/matching.ts";
import { sum } from "../score/statistics.ts";
import type { MemorySystem, Remembered, StoreUnderTest, Usage } from "../system.ts";
import { askQuestion, type Bench, type QuestionResult, timed } from "./ask.ts";

/** What it took to fill one store. */
export interface Construction extends Usage {
  readonly messages: number;
  readonly memories: number;
  readonly bytes: number;
  /** One for each conversation. */
  readonly milliseconds: readonly number[];
}

export interface CaseResult {
  readonly construction: Construction;
  readonly outcomes: readonly QuestionResult[];
}

export interface CaseContext extends Pick<Bench, "figures" | "settings" | "examiners"> {
  readonly system: MemorySystem;
  readonly journal?: DiskCache;
  readonly resume: boolean;
  /** Called for each conversation stored and each question asked, or skipped. */
  readonly advance: (steps: number) => void;
}

/** Fills a store and asks its questions, recording each result at once. A resumed run does only what is not recorded. */
export async function runCase(testCase: Case, trial: CaseContext): Promise<CaseResult> {
  const journal = journalOf(testCase, trial);
  const recorded = testCase.questions.map((question) => journal.read<QuestionResult>(question.id));
  const built = journal.read<Construction>("");
  if (built && recorded.every((outcome) => outcome !== undefined)) {
    trial.advance(testCase.conversations.length + testCase.questions.length);
    return { construction: built, outcomes: recorded };
  }
  const store = await trial.system.open();
  try {
    const { construction, stored } = await fill(store, testCase, trial.advance);
    journal.write("", construction);
    const bench = { ...trial, store, stored, conversationOf: conversationFinder(testCase) };
    const outcomes: QuestionResult[] = [];
    for (const [i, question] of testCase.questions.entries()) {
      outcomes.push(recorded[i] ?? journal.write(question.id, await askQuestion(question, bench)));
      trial.advance(1);
    }
    return { construction, outcomes };
  } finally {
    await store.close?.();
  }
}

async function fill(
  store: StoreUnderTest,
  { conversations }: Case,
  advance: CaseContext["advance"],
): Promise<{ construction: Construction; stored: readonly Remembered[] }> {
  const milliseconds: number[] = [];
  for (const conversation of conversations) {
    milliseconds.push((await timed(() => store.storeConversation(conversation)))[1]);
    advance(1);
  }
  const usage = await store.usage?.();
  const stored = await store.getAllMemories();
  const construction = {
    ...usage,
    messages: sum(conversations.map((conversation) => conversation.messages.length)),
    memories: stored.length,
    bytes: usage?.bytes ?? sum(stored.map((memory) => Buffer.byteLength(memory.text))),
    milliseconds,
  };
  return { construction, stored };
}

/** A memory with no ids is placed by the gold fact that it carries, and otherwise counts as a conversation of its own. */
function conversationFinder({ conversations, questions }: Case): Bench["conversationOf"] {
  const byRef = new Map(conversations.flatMap(({ id, messages }) => messages.map(({ ref }) => [ref, id] as const)));
  const gold = questions
    .filter((question) => question.conversations)
    .flatMap((question) => question.facts.map((fact) => ({ ref: fact.ref, matcher: new FactMatcher(fact, question) })));
  return (memory) => {
    const refs = memory.refs?.length ? memory.refs : [gold.find(({ matcher }) => matcher.isCarriedBy(memory))?.ref];
    return refs.map((ref) => byRef.get(ref ?? "") ?? memory.text);
  };
}

interface Journal {
  read<T>(entry: string): T | undefined;
  write<T>(entry: string, value: T): T;
}

/** Entries are keyed by all that shapes them, so a changed case, system or setting never meets an old result. */
function journalOf(testCase: Case, { journal, resume, system, settings, figures, examiners }: CaseContext): Journal {
  if (!journal) return { read: () => undefined, write: (_, value) => value };
  const models = [examiners?.answerer.id, examiners?.judge?.id];
  const key = createHash("sha256")
    .update(JSON.stringify([system.name, system.setup, settings, figures.map(({ name }) => name), models, testCase]))
    .digest("hex");
  return {
    read(entry) {
      const [bytes] = resume ? journal.get([key + entry]) : [];
      return bytes && JSON.parse(Buffer.from(bytes).toString());
    },
    write(entry, value) {
      journal.set([[key + entry, Buffer.from(JSON.stringify(value))]]);
      return value;
    },
  };
}
