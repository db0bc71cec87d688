import { createHash, randomBytes } from "node:crypto";
import { filledTextSchema, parseInput } from "../../domain/input.ts";
import { MemvouchError, type ScopedMemory } from "../../index.ts";

export interface PlanStep {
  readonly id: string;
  readonly text: string;
  readonly status: "open" | "done" | "abandoned";
  /** What came of it, or why it was abandoned. */
  readonly result?: string;
  readonly steps: PlanStep[];
}

export interface Task {
  readonly goal?: string;
  readonly plan: PlanStep[];
  /** The first open step that has no open step beneath it. */
  readonly next?: PlanStep;
  readonly findings: string[];
  readonly obstacles: { readonly id: string; readonly text: string }[];
}

/** An agent's notes on the task at hand. They belong to one conversation, and never become long-term memory. */
export interface Scratchpad {
  read(): Promise<Task>;
  setGoal(text: string): Promise<void>;
  /** Resolves to the step's id. */
  addStep(text: string, parent?: string): Promise<string>;
  complete(step: string, result?: string): Promise<void>;
  /** Abandons a step and what is open beneath it. It stays in the plan with the reason, so that it is not tried again. */
  backtrack(step: string, reason: string): Promise<void>;
  addFinding(text: string): Promise<void>;
  /** Resolves to the obstacle's id. */
  addObstacle(text: string): Promise<string>;
  clearObstacle(id: string): Promise<void>;
  /** Empties it for a new task. */
  clear(): Promise<void>;
}

type Entry = {
  readonly type: "goal" | "step" | "finding" | "obstacle";
  readonly text: string;
  readonly parent?: string;
  readonly status?: PlanStep["status"];
  readonly result?: string;
  readonly evidence: readonly string[];
};

const MOST_ENTRIES = 1000;
const EXCHANGE_MESSAGES = 50;
const textSchema = filledTextSchema(2000);

/** Each entry is a note of its own, so that writers do not collide and an erasure takes only what it must. */
export function scratchpad(scope: ScopedMemory, session: string): Scratchpad {
  const collection = `memvouch/scratchpad:${createHash("sha256").update(session).digest("hex").slice(0, 24)}`;
  const entries = async (): Promise<Map<string, Entry>> =>
    new Map((await scope.notes.list(collection)).items.map(({ key, value }) => [key, value as Entry]));

  async function put(key: string, entry: Omit<Entry, "evidence">, earlier: readonly string[] = []): Promise<string> {
    const evidence = [...new Set([...earlier, ...(await currentExchange(scope, session))])];
    await scope.notes.set({ collection, key, session, value: { ...entry, evidence }, cites: evidence });
    return key;
  }

  async function add(type: Entry["type"], text: string, parent?: string): Promise<string> {
    if ((await entries()).size >= MOST_ENTRIES) {
      throw new MemvouchError("LIMIT_EXCEEDED", `A scratchpad holds at most ${MOST_ENTRIES} entries. Clear it.`);
    }
    const key = type === "goal" ? type : randomBytes(4).toString("hex");
    return put(key, { type, text: parseInput(textSchema, text, type), parent });
  }

  async function find(type: Entry["type"], id: string): Promise<Entry> {
    const entry = (await entries()).get(id);
    if (entry?.type === type) return entry;
    throw new MemvouchError("NOT_FOUND", `The scratchpad has no ${type} ${JSON.stringify(id)}. Read it for the ids.`);
  }

  async function close(id: string, status: PlanStep["status"], text: string | undefined): Promise<void> {
    const step = await find("step", id);
    await put(id, { ...step, status, result: parseInput(textSchema.optional(), text, "result") }, step.evidence);
  }

  async function remove(key: string): Promise<void> {
    await scope.notes.set({ collection, key, session, value: null });
  }

  return {
    read: async () => taskOf(await entries()),
    setGoal: async (text) => void (await add("goal", text)),
    async addStep(text, parent) {
      if (parent !== undefined) await find("step", parent);
      return add("step", text, parent);
    },
    complete: (step, result) => close(step, "done", result),
    backtrack: (step, reason) => close(step, "abandoned", reason),
    addFinding: async (text) => void (await add("finding", text)),
    addObstacle: (text) => add("obstacle", text),
    async clearObstacle(id) {
      await find("obstacle", id);
      await remove(id);
    },
    async clear() {
      for (const key of (await entries()).keys()) await remove(key);
    },
  };
}

/** The user's latest message and what has followed it. An entry may quote these, so it is erased with them. */
async function currentExchange(scope: ScopedMemory, session: string): Promise<string[]> {
  const { items } = await scope.ledger({ session, limit: EXCHANGE_MESSAGES });
  const opening = items.findIndex(({ message }) => message?.role === "user");
  return items.slice(0, opening < 0 ? undefined : opening + 1).map(({ id }) => id);
}

function taskOf(entries: ReadonlyMap<string, Entry>): Task {
  const ofType = (type: Entry["type"]): [string, Entry][] => [...entries].filter(([, entry]) => entry.type === type);
  const plan: PlanStep[] = [];
  const steps = new Map<string | undefined, PlanStep>();
  for (const [id, { text, parent, status, result }] of ofType("step")) {
    const above = steps.get(parent);
    const inherited = above?.status === "abandoned" ? "abandoned" : "open";
    const step: PlanStep = { id, text, status: status ?? inherited, result, steps: [] };
    steps.set(id, step);
    (above?.steps ?? plan).push(step);
  }
  return {
    goal: entries.get("goal")?.text,
    plan,
    next: nextIn(plan),
    findings: ofType("finding").map(([, { text }]) => text),
    obstacles: ofType("obstacle").map(([id, { text }]) => ({ id, text })),
  };
}

function nextIn(steps: readonly PlanStep[]): PlanStep | undefined {
  const open = steps.find(({ status }) => status === "open");
  return open && (nextIn(open.steps) ?? open);
}
