import {
  type Access,
  type LedgerEntry,
  type ListedMemory,
  MemvouchError,
  type Message,
  type ScopedMemory,
} from "../../index.ts";
import { firstItems } from "../pages.ts";

/** A new message to remember, or the id of one that is on the ledger. */
export type Witness = Message | { readonly evidence: string };

/** The evidence behind a record. The record is erased with it, and is ignored once it is withdrawn. */
export type Basis = {
  readonly evidence: string;
  readonly seq: number;
  readonly origin?: string;
  readonly role: Message["role"];
  readonly at: string;
  /** Its memories, through which policy, revocation and review apply to the record. */
  readonly memories: readonly string[];
};

const WITHDRAWN = ["revoked", "refused", "rolled-back", "policy-never"];

export async function basisOf(scope: ScopedMemory, witness: Witness): Promise<Basis> {
  const id = "evidence" in Object(witness) ? Object(witness).evidence : await remembered(scope, witness as Message);
  const [entry] = (await scope.ledger({ id: String(id), limit: 1 })).items;
  if (!entry?.message) {
    throw new MemvouchError("NOT_FOUND", `There is no message ${JSON.stringify(id)}. It may have been erased.`);
  }
  const { role, at, origin, memories } = entry.message;
  return { evidence: entry.id, seq: entry.seq, role, at, origin, memories };
}

async function remembered(scope: ScopedMemory, message: Message): Promise<string | undefined> {
  return (await scope.remember([message])).evidence[0]?.id;
}

/** Gives the memories of a basis, or nothing if it has been withdrawn or is withheld from this reader. */
export function checker(scope: ScopedMemory, access: Access): (basis: Basis) => Promise<ListedMemory[] | undefined> {
  let revocations: Promise<LedgerEntry[]> | undefined;
  return async ({ memories: ids, origin, seq }) => {
    if (origin !== undefined) {
      // A tool's result is never promoted, so its memories do not show a revocation. The ledger is checked instead.
      revocations ??= revocationsIn(scope);
      if ((await revocations).some((entry) => entry.seq > seq && entry.detail?.origin === origin)) return undefined;
    }
    const memories = (await Promise.all(ids.map((id) => scope.get(id, access)))).filter(
      (memory) => memory !== undefined,
    );
    const stands =
      memories.length === ids.length && !memories.some(({ decision }) => WITHDRAWN.includes(decision.rule));
    return stands ? memories : undefined;
  };
}

async function revocationsIn(scope: ScopedMemory): Promise<LedgerEntry[]> {
  const entries = await firstItems(Infinity, (page) => scope.ledger(page));
  return entries.filter(({ type, status }) => type === "revocation" && status === "stands");
}
