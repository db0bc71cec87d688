import type { Embedding } from "../vectors/embedding.ts";
import type { Memory } from "./memory.ts";
import type { Message } from "./message.ts";
import type { Instant } from "./time.ts";

/** A request as the steps of recall see it. */
export interface Query {
  readonly text: string;
  /** Absent while no embedder is at hand: every step must then do with keywords. */
  readonly embedding?: Embedding;
  /** The vector of the user's last turn, which a short request may be continuing. */
  readonly embeddingBefore?: Embedding;
  /** Whose memory is asked. A statement that calls them by this name is about themselves. */
  readonly subject?: string;
  /** Set when every value that something has had is wanted, whatever the wording. */
  readonly wantsHistory?: boolean;
  /** Anchors "last week". It hides nothing that was said later. */
  readonly now: Instant;
  /** The minutes by which the clock that `now` was given on is ahead of UTC. "Yesterday" is a day on that clock. */
  readonly utcOffset?: number;
  /** Asks what held at this time. */
  readonly asOf?: Instant;
  /** The turns before this request, oldest first. */
  readonly recent: readonly Pick<Message, "role" | "content">[];
  /** Whether the caller may see a memory. It is applied before every top-k cut and to every expansion. */
  readonly admits: (memory: Memory) => boolean;
  /** Permission alone, without the filters. A rival that a filter leaves out still puts a memory in doubt. */
  readonly permits?: (memory: Memory) => boolean;
  /** False only for what `admits` would refuse, going by the index alone. It spares fetching what a narrow filter leaves out. */
  readonly mayAdmit?: (unit: { readonly seq: number; readonly tags: number; readonly at: Instant }) => boolean;
}
