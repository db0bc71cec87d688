import { z } from "zod";
import { MemvouchError } from "../../domain/errors.ts";
import type { Utterance } from "../../domain/evidence.ts";
import { filledTextSchema, labelsSchema, messageSchema, parseInput } from "../../domain/input.ts";
import { LIMITS } from "../../domain/limits.ts";
import type { Labels, Message } from "../../domain/message.ts";
import type { Scope } from "../../domain/scope.ts";
import { type LooseEntry, toEntry } from "../../ledger/chain.ts";
import type { Ledger } from "../../ledger/ledger.ts";
import { catchUpOnVectors } from "../build/backlog.ts";
import { build } from "../build/build.ts";
import type { Engine } from "../engine.ts";
import { keepBounded } from "../govern/maintain.ts";
import { type EvidenceReceipt, type Receipt, receiptFor } from "./receipt.ts";
import { toUtterance } from "./utterance.ts";

export const contentSchema = filledTextSchema(LIMITS.messageCharacters);
export const messagesSchema = z.array(messageSchema).max(LIMITS.messagesPerCall);
const optionsSchema = z.strictObject(labelsSchema.shape);

export type RememberInput = string | Message | readonly Message[];

export function remember(engine: Engine, scope: Scope, input: RememberInput, options: Labels = {}): Promise<Receipt> {
  const shared = parseInput(optionsSchema, options, "options");
  const now = engine.now();
  const utterances = parseMessages(input).map((message) => {
    const own = Object.fromEntries(
      Object.entries(message).filter(([, value]) => value !== undefined),
    ) as typeof message;
    const metadata = (shared.metadata || own.metadata) && { ...shared.metadata, ...own.metadata };
    return toUtterance({ ...shared, ...own, metadata }, now);
  });
  return store(engine, scope, utterances);
}

/** Makes evidence durable, all of it or none, and then builds it into memory. */
export async function store(engine: Engine, scope: Scope, utterances: readonly Utterance[]): Promise<Receipt> {
  await engine.vectors.check((await engine.scopes.read(scope)).head);
  const now = engine.now();
  const drafts = utterances.map((payload) => ({ payload, entry: toEntry({ type: "evidence", payload }, now) }));
  const { evidence, seq } = await engine.scopes.write(scope, async (write) => {
    const evidence = sortByRef(write.state.ledger, drafts);
    await write.append(drafts.filter((_, index) => evidence[index]?.status === "stored").map(({ entry }) => entry));
    return { evidence, seq: write.state.head.seq };
  });
  const state = await build(engine, scope, seq);
  const receipt = receiptFor(state, evidence, seq, now);
  await catchUpOnVectors(engine, scope, state);
  await keepBounded(engine, scope, state);
  return receipt;
}

function parseMessages(input: RememberInput): z.output<typeof messagesSchema> {
  if (typeof input === "string") return [{ role: "user", content: parseInput(contentSchema, input, "message") }];
  if (!Array.isArray(input)) return [parseInput(messageSchema, input, "message")];
  const tooMuch = (what: string): MemvouchError =>
    new MemvouchError("LIMIT_EXCEEDED", `One call takes at most ${what}. Send them in several calls.`);
  if (input.length > LIMITS.messagesPerCall) throw tooMuch(`${LIMITS.messagesPerCall.toLocaleString("en")} messages`);
  const messages = parseInput(messagesSchema, input, "messages");
  const characters = messages.reduce((sum, { content }) => sum + content.length, 0);
  if (characters > LIMITS.charactersPerCall)
    throw tooMuch(`${LIMITS.charactersPerCall.toLocaleString("en")} characters`);
  return messages;
}

interface Draft {
  readonly payload: Utterance;
  readonly entry: LooseEntry;
}

/** Tells new messages from those whose ref is on the ledger already, or earlier in the same call. */
function sortByRef(ledger: Ledger, drafts: readonly Draft[]): EvidenceReceipt[] {
  const inThisCall = new Map<string, Draft>();
  return drafts.map((draft): EvidenceReceipt => {
    const { refDigest } = draft.entry;
    const { ref, content } = draft.payload;
    const twin = refDigest === undefined ? undefined : inThisCall.get(refDigest);
    const id = refDigest === undefined ? undefined : (ledger.idOfRef(refDigest) ?? twin?.entry.id);
    if (id === undefined) {
      if (refDigest !== undefined) inThisCall.set(refDigest, draft);
      return { id: draft.entry.id, ref, status: "stored" };
    }
    const known = twin?.payload ?? ledger.record(id)?.payload;
    if (!known) return { id, ref, status: "erased" };
    if ("content" in known && known.content === content) return { id, ref, status: "known" };
    throw new MemvouchError(
      "CONFLICT",
      `The ref ${JSON.stringify(ref)} already names a message with other content, so nothing was stored. Give this one a ref of its own, or use correct.`,
    );
  });
}
