import { createHash } from "node:crypto";
import type { Instant } from "../../domain/time.ts";
import { quoted, type Skipped, skipped } from "../events.ts";
import { DigestCounter } from "./tally.ts";
import type { RawTurn } from "./turn.ts";

const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;

/** 96 bits, in hexadecimal. Changing what goes into a ref makes every earlier import look new. */
export function refDigest(...parts: readonly (string | number | undefined)[]): string {
  return createHash("sha256").update(JSON.stringify(parts)).digest("hex").slice(0, 24);
}

/** Gives the turns of one file refs that do not depend on its name, its format or where in it they stand. */
export class Refs {
  readonly #inFile = new DigestCounter();
  readonly #inImport: DigestCounter;

  constructor(inImport: DigestCounter) {
    this.#inImport = inImport;
  }

  of(turn: RawTurn, at: Instant | undefined): string | Skipped {
    const { ref, id, content } = turn;
    if (ref !== undefined) {
      const isRepeat = this.#inImport.add(refDigest("ref", ref, content)) > 0;
      if (this.#inImport.add(refDigest("ref", ref)) === 0) return ref;
      return skipped(
        turn.where,
        isRepeat ? "repeats an earlier message" : `an earlier message has the ref ${quoted(ref)}`,
      );
    }
    const speaker = turn.name ?? turn.role;
    if (id !== undefined && (turn.hasGlobalId || UUID.test(id))) {
      // Resumed and branched conversations copy a message, with its UUID, into another session.
      const digest = refDigest(id, speaker, content);
      return this.#inImport.add(digest) === 0
        ? `${id.slice(0, 100)}#${digest}`
        : skipped(turn.where, "repeats an earlier message");
    }
    const digest = refDigest(id, turn.session, speaker, at, content);
    const before = this.#inFile.add(digest);
    return `${id?.slice(0, 100) ?? ""}#${digest}${before === 0 ? "" : `-${before + 1}`}`;
  }
}
