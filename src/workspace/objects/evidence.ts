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
};

const WITHDRAWN = ["revoked", "refused", "rolled-back", "policy-never"];

export async function basisOf(scope: ScopedMemory, witness: Witness): Promise<Basis> {
  const id = "evidence" in Object(witness) ? Object(witness).evidence : await remembered(scope, witness as Message);
  const [entry] = (await scope.ledger({ id: String(id), limit: 1 })).items;
  if (!entry?.message) {
    throw new MemvouchError("NOT_FOUND", `There is no message ${JSON.stringify(id)}. It may have been erased.`);
  }
  const { role, at, origin } = entry.message;
  return { evidence: entry.id, seq: entry.seq, role, at, origin };
}

async function remembered(scope: ScopedMemory, message: Message): Promise<string | undefined> {
  return (await scope.remember([message], { wait: true })).evidence[0]?.id;
}

/** Gives the memories of a basis, or nothing if it has been withdrawn or is withheld from this reader. */
export function checker(scope: ScopedMemory, access: Access): (basis: Basis) => Promise<ListedMemory[] | undefined> {
  let revocations: Promise<LedgerEntry[]> | undefined;
  return async ({ evidence, origin, seq }) => {
    if (origin !== undefined) {
      // A tool's result is never promoted, so its memories do not show a revocation. The ledger is checked instead.
      revocations ??= revocationsIn(scope);
      if ((await revocations).some((entry) => entry.seq > seq && entry.detail?.origin === origin)) return undefined;
    }
    // Policy, revocation and review apply to a record through its message's memories, which may have been built since.
    const message = (await scope.ledger({ id: evidence, limit: 1, ...access })).items[0]?.message;
    if (!message || message.withheld) return undefined;
    const found = await Promise.all(message.memories.map((id) => scope.get(id, access)));
    const memories = found.filter((memory) => memory !== undefined);
    return memories.some(({ decision }) => WITHDRAWN.includes(decision.rule)) ? undefined : memories;
  };
}

async function revocationsIn(scope: ScopedMemory): Promise<LedgerEntry[]> {
  const entries = await firstItems(Infinity, (page) => scope.ledger({ ...page, types: ["revocation"] }));
  return entries.filter(({ status }) => status === "stands");
}
