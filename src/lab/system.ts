import type { Influence, Status } from "../domain/item.ts";
import type { Conversation, Question } from "./case.ts";

/** A memory as a system under test shows it. Only the text is required. */
export interface Remembered {
  readonly text: string;
  /** The `ref` of each message that it comes from. Without them, the lab matches by text. */
  readonly refs?: readonly string[];
  /** "current", by default. */
  readonly status?: Status;
  /** "bound", by default: served, with no word on how much it should count. */
  readonly influence?: Influence;
}

export interface RetrieveRequest {
  readonly query: string;
  readonly k: number;
  /** ISO time. */
  readonly now: string;
}

export interface ServeRequest extends Omit<RetrieveRequest, "k">, Pick<Question, "recent"> {
  readonly budgetTokens: number;
  /** Set only in a sweep, and only for a system that `hasStrictness`. */
  readonly strictness?: number;
}

/** What would go into the prompt. */
export interface Served {
  readonly context: string;
  readonly items: readonly Remembered[];
}

/** What a store has used since it was opened. Calls and tokens count embedders and language models alike. */
export interface Usage {
  readonly modelCalls?: number;
  readonly modelTokens?: number;
  readonly bytes?: number;
}

/** One person's memory. The first three functions are MemFail's. */
export interface StoreUnderTest {
  storeConversation(conversation: Conversation): Promise<void>;
  /** Best first. */
  retrieveMemories(request: RetrieveRequest): Promise<readonly Remembered[]>;
  getAllMemories(): Promise<readonly Remembered[]>;
  /** For a system that decides what belongs in a prompt. Any other serves its top five. */
  serve?(request: ServeRequest): Promise<Served>;
  /** For a system that holds doubtful memories for a person to review. `getAllMemories` leaves those out. */
  countAwaitingReview?(): Promise<number>;
  usage?(): Promise<Usage>;
  close?(): Promise<void>;
}

export interface MemorySystem {
  readonly name: string;
  /** How it is set up, in a line for the report. A resumed run reuses only results with the same name and setup. */
  readonly setup?: string;
  readonly hasStrictness?: boolean;
  /** An empty store. The lab closes one before it opens the next. */
  open(): Promise<StoreUnderTest>;
  close?(): Promise<void>;
}

/** Memories as a plain list for a prompt. */
export function servedAsList(items: readonly Remembered[]): Served {
  return { items, context: items.map((item) => item.text).join("\n") };
}

/** Closes every one, and lets no failure to close hide the result or the error of a run. */
export async function closeSystems(systems: readonly MemorySystem[]): Promise<void> {
  await Promise.allSettled(systems.map((system) => system.close?.()));
}

/** The same system, with some functions of each store replaced. It may be a class, so nothing is copied by spreading. */
export function wrapStores(
  system: MemorySystem,
  replace: (store: StoreUnderTest) => Partial<StoreUnderTest>,
): MemorySystem {
  return {
    name: system.name,
    setup: system.setup,
    hasStrictness: system.hasStrictness,
    close: system.close?.bind(system),
    async open() {
      const store = await system.open();
      return {
        storeConversation: (conversation) => store.storeConversation(conversation),
        retrieveMemories: (request) => store.retrieveMemories(request),
        getAllMemories: () => store.getAllMemories(),
        serve: store.serve?.bind(store),
        countAwaitingReview: store.countAwaitingReview?.bind(store),
        usage: store.usage?.bind(store),
        close: store.close?.bind(store),
        ...replace(store),
      };
    },
  };
}
