import { randomBytes } from "node:crypto";
import { z } from "zod";
import { nameSchema, parseInput } from "../../domain/input.ts";
import {
  type Embedder,
  LIMITS,
  MemvouchError,
  type Metadata,
  type Note,
  type Receipt,
  type ScopedMemory,
} from "../../index.ts";
import { type StoredVector, toStoredVector } from "../vector.ts";
import {
  type Attempt,
  type AttemptFeedback,
  type AttemptInput,
  attemptFeedbackSchema,
  attemptSchema,
  type StoredAttempt,
  storedIn,
  toAttempt,
} from "./attempts.ts";
import { type Lessons, lessonsFor, similarAttempts } from "./lessons.ts";
import { type Evaluator, type Replay, replayProcedure } from "./replay.ts";

const COLLECTION = "memvouch/attempts";

const recallSchema = z.strictObject({
  limit: z.int().min(1).max(LIMITS.listLength).default(3).describe("The most of each sort"),
  budgetTokens: z.int().min(0).max(LIMITS.budgetTokens).default(600),
});

export interface ExperienceOptions {
  /** Matches tasks by meaning as well as by words. */
  readonly embedder?: Embedder;
}

/** What an agent has tried, and how it went. */
export interface Experience {
  record(attempt: AttemptInput): Promise<Attempt>;
  /** Says how an attempt really went. Only this makes a success count. */
  feedback(id: string, feedback: AttemptFeedback): Promise<Attempt>;
  list(): Promise<Attempt[]>;
  /** What worked and what failed on tasks like this one. */
  recall(task: string, options?: z.input<typeof recallSchema>): Promise<Lessons>;
  /** Puts a procedure before the gate, which holds it until a review or a replay promotes it. */
  proposeProcedure(text: string, options?: { from?: string; proposer?: string }): Promise<Receipt>;
  /** Runs every recorded attempt through your evaluator twice: without a held procedure, and with it. */
  replay(procedure: string, evaluator: Evaluator): Promise<Replay>;
}

export function experience(scope: ScopedMemory, { embedder }: ExperienceOptions = {}): Experience {
  const list = async (): Promise<Attempt[]> => (await scope.notes.list(COLLECTION)).items.map(toAttempt);
  // Tasks are compared with tasks, so both sides are embedded alike.
  const vectorOf = async (task: string): Promise<StoredVector | undefined> =>
    embedder && toStoredVector(embedder.id, (await embedder.embed([task], "query"))[0]);

  async function save(key: string, attempt: StoredAttempt, ifVersion: number): Promise<Attempt> {
    const { session, cites } = attempt;
    const value = attempt as unknown as Metadata;
    return toAttempt(
      (await scope.notes.set({ collection: COLLECTION, key, value, session, cites, ifVersion })) as Note,
    );
  }

  async function find(id: string): Promise<Note> {
    const note = await scope.notes.get({ collection: COLLECTION, key: parseInput(nameSchema, id, "id") });
    if (note) return note;
    throw new MemvouchError("NOT_FOUND", `There is no attempt ${JSON.stringify(id)}. List them for their ids.`);
  }

  return {
    list,
    async record(input) {
      const attempt = parseInput(attemptSchema, input, "attempt");
      const id = randomBytes(6).toString("hex");
      // With a session of its own, it can still be forgotten by itself.
      const session = attempt.session ?? `attempt:${id}`;
      return save(id, { ...attempt, session, feedback: [], vector: await vectorOf(attempt.task) }, 0);
    },
    async feedback(id, input) {
      const feedback = parseInput(attemptFeedbackSchema, input, "feedback");
      const note = await find(id);
      const attempt = storedIn(note);
      return save(id, { ...attempt, feedback: [...attempt.feedback, feedback] }, note.version);
    },
    async recall(task, options = {}) {
      const { limit, budgetTokens } = parseInput(recallSchema, options, "options");
      const { items: procedures } = await scope.search(task, { kinds: ["procedure"], statuses: ["current"], limit });
      const similar = similarAttempts((await scope.notes.list(COLLECTION)).items, task, await vectorOf(task));
      const that = (verdict: Attempt["verdict"]): typeof similar =>
        similar.filter((attempt) => attempt.verdict === verdict).slice(0, limit);
      const lessons = { procedures, worked: that("worked"), failed: that("failed"), claimed: that("claimed") };
      return { ...lessons, context: lessonsFor(lessons, budgetTokens) };
    },
    async proposeProcedure(text, { from, proposer = "experience@1" } = {}) {
      const session = from === undefined ? undefined : storedIn(await find(from)).session;
      return scope.propose({ text, kind: "procedure", proposer, session, origin: "experience" });
    },
    replay: async (procedure, evaluator) => replayProcedure(scope, procedure, await list(), evaluator),
  };
}
