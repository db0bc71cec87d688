import { z } from "zod";
import { MemvouchError } from "../../domain/errors.ts";
import {
  filledTextSchema,
  labelsSchema,
  parseInput,
  spellCheckedMessageSchema,
  withTextContent,
} from "../../domain/input.ts";
import { LIMITS } from "../../domain/limits.ts";
import type { ApiMessage, Message } from "../../domain/message.ts";
import type { Scope } from "../../domain/scope.ts";
import type { Engine } from "../engine.ts";
import { extract } from "../extract/extract.ts";
import type { ScopeState } from "../state/scope-state.ts";
import type { EvidenceReceipt, Receipt } from "./receipt.ts";
import { alreadyStored } from "./resent.ts";
import { defer, store } from "./store.ts";
import { toUtterance } from "./utterance.ts";

export const contentSchema = filledTextSchema(LIMITS.messageCharacters);
export const messagesSchema = z.array(spellCheckedMessageSchema).max(LIMITS.messagesPerCall);
export const apiMessagesSchema = z.preprocess(
  (messages: z.input<typeof messagesSchema>) =>
    Array.isArray(messages) ? messages.flatMap(withTextContent) : messages,
  messagesSchema,
);
export const rememberOptionsSchema = z.strictObject({
  ...labelsSchema.shape,
  wait: z.boolean().optional().describe("Where writes are deferred, wait for this one to be built"),
});
export type RememberOptions = z.input<typeof rememberOptionsSchema>;

export type RememberInput = string | Message | readonly Message[];
export type ApiInput = string | ApiMessage | readonly ApiMessage[];

export async function remember(
  engine: Engine,
  scope: Scope,
  input: ApiInput,
  options: RememberOptions = {},
): Promise<Receipt> {
  const { wait, ...shared } = parseInput(rememberOptionsSchema, options, "options");
  const now = engine.now();
  const utterances = parseMessages(input).map((message) => {
    const own = Object.fromEntries(
      Object.entries(message).filter(([, value]) => value !== undefined),
    ) as typeof message;
    const metadata = (shared.metadata || own.metadata) && { ...shared.metadata, ...own.metadata };
    return toUtterance({ ...shared, ...own, metadata }, now);
  });
  const resent = (state: ScopeState): EvidenceReceipt[] => alreadyStored(state, utterances, now);
  if (engine.builder && !wait) return defer(engine, scope, utterances, resent);
  const receipt = await store(engine, scope, () => utterances, resent);
  return engine.llm ? extract(engine, scope, receipt) : receipt;
}

function parseMessages(input: ApiInput): z.output<typeof messagesSchema> {
  if (typeof input === "string") return [{ role: "user", content: parseInput(contentSchema, input, "message") }];
  if (!Array.isArray(input))
    return withTextContent(input).map((one) => parseInput(spellCheckedMessageSchema, one, "message"));
  const tooMuch = (what: string): MemvouchError =>
    new MemvouchError("LIMIT_EXCEEDED", `One call takes at most ${what}. Send them in several calls.`);
  if (input.length > LIMITS.messagesPerCall) throw tooMuch(`${LIMITS.messagesPerCall.toLocaleString("en")} messages`);
  const messages = parseInput(apiMessagesSchema, input, "messages");
  const characters = messages.reduce((sum, { content }) => sum + content.length, 0);
  if (characters > LIMITS.charactersPerCall)
    throw tooMuch(`${LIMITS.charactersPerCall.toLocaleString("en")} characters`);
  return messages;
}
