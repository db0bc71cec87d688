import type { Labels, Role } from "../../domain/message.ts";
import type { ReadEvent } from "../events.ts";

/** A message as its file has it, before its role, time and ref are settled. */
export interface RawTurn extends Omit<Labels, "expiresAt"> {
  readonly type: "turn";
  readonly where: string;
  readonly content: string;
  /** Missing if the file gives only a name. */
  readonly role?: Role;
  readonly name?: string;
  /** What else the speaker goes by, such as a handle or an id. */
  readonly aliases?: readonly string[];
  readonly time?: string | number;
  /** How many midnights have passed since the day that `time` names. It is no part of the ref. */
  readonly daysLater?: number;
  readonly expiresAt?: string | number;
  /** The file's own id for it, which may well count from 1. */
  readonly id?: string;
  /** Set if the id is unique everywhere, as a UUID is. */
  readonly hasGlobalId?: boolean;
  readonly ref?: string;
  /** A session made up for a conversation that has no id. It is no part of the ref. */
  readonly madeUpSession?: string;
  /** Whose memory it is, in a file that can hold several people's. */
  readonly owner?: string;
}

/** What a reader of conversations gives. */
export type Found = RawTurn | ReadEvent;
