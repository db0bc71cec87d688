import type { Payloads, SealedEntry } from "../domain/entry.ts";
import { keyFitsNames, type Scope } from "../domain/scope.ts";
import { digestOfPayload, entryHash } from "./chain.ts";

export interface ChainFault {
  readonly seq: number;
  readonly problem: string;
}

/** Walks a ledger from its start, and finds what was altered, removed or reordered. */
export class ChainCheck {
  readonly #scope: Scope;
  readonly #faults: ChainFault[] = [];
  /** Positions of entries with no payload, until an erasure accounts for them. */
  readonly #emptied = new Map<string, number>();
  #last = { seq: 0, hash: "" };

  constructor(scope: Scope) {
    this.#scope = scope;
    if (!keyFitsNames(scope)) {
      this.#faults.push({ seq: 0, problem: "the ledger belongs to another name: the tenant or subject was altered" });
    }
  }

  add(entry: SealedEntry): void {
    const { seq, payload, salt = "" } = entry;
    if (seq !== this.#last.seq + 1) this.#missing(seq - 1);
    else if (entry.hash !== entryHash(this.#scope, this.#last.hash, entry)) {
      this.#faults.push({
        seq,
        problem: "the entry was altered or moved: its hash does not follow from the one before",
      });
    }
    if (payload === undefined) this.#emptied.set(entry.id, seq);
    else if (entry.digest !== digestOfPayload(salt, payload)) {
      this.#faults.push({ seq, problem: "the payload was altered: it does not match its digest" });
    } else if (entry.type === "erasure") {
      for (const id of (JSON.parse(payload) as Payloads["erasure"]).entries) this.#emptied.delete(id);
    }
    this.#last = entry;
  }

  finish(head: Pick<SealedEntry, "seq" | "hash">): ChainFault[] {
    if (head.seq > this.#last.seq) this.#missing(head.seq);
    else if (head.hash !== this.#last.hash) {
      this.#faults.push({ seq: this.#last.seq, problem: "the last entry is not the one that the scope recorded" });
    }
    for (const seq of this.#emptied.values()) {
      this.#faults.push({ seq, problem: "the payload is gone, and no erasure accounts for it" });
    }
    return this.#faults.sort((a, b) => a.seq - b.seq);
  }

  #missing(lastSeq: number): void {
    const seq = this.#last.seq + 1;
    this.#faults.push({
      seq,
      problem: lastSeq > seq ? `entries ${seq} to ${lastSeq} are missing` : "the entry is missing",
    });
  }
}
