import { MemvouchError, messageOf } from "../../domain/errors.ts";
import type { Memory } from "../../domain/memory.ts";
import type { Scope } from "../../domain/scope.ts";
import { reasonFor } from "../../gate/rules.ts";
import type { Completion, LanguageModel } from "../../ports/language-model.ts";
import { addsAnything, type Written } from "../../propose/model/novelty.ts";
import { extractionPrompt, proposerName } from "../../propose/model/prompt.ts";
import { type Draft, readReply } from "../../propose/model/reply.ts";
import type { Engine } from "../engine.ts";
import type { ScopeState } from "../state/scope-state.ts";
import { propose } from "../write/propose.ts";
import type { Receipt } from "../write/receipt.ts";
import type { Fault, Spend } from "./extraction.ts";

export interface BatchResult extends Spend {
  readonly faults: readonly Fault[];
  /** How many statements were sound, whether or not they were new. */
  readonly usable: number;
  readonly receipt?: Receipt;
  readonly error?: string;
}

/** One call to the model, outside any transaction, and then one write of what it proposed. */
export async function readBatch(
  engine: Engine,
  scope: Scope,
  llm: LanguageModel,
  units: readonly Memory[],
): Promise<BatchResult> {
  let reply: Completion;
  try {
    reply = await llm.complete(extractionPrompt(units));
  } catch (error) {
    return { calls: 1, inputTokens: 0, outputTokens: 0, faults: ["model-error"], usable: 0, error: messageOf(error) };
  }
  const spend = { calls: 1, inputTokens: reply.inputTokens || 0, outputTokens: reply.outputTokens || 0 };
  const { drafts, faults } = readReply(reply, units);
  const erased = { ...spend, faults: ["erased" as const], usable: 0 };

  // A statement may draw on any line that the model saw, whichever it cites.
  const written = await engine.scopes.read(scope, (state) => allStand(state, units) && writtenAbout(state, units));
  if (!written) return erased;
  const fresh = drafts.filter((draft) => addsAnything(draft, written));
  if (fresh.length === 0) return { ...spend, faults, usable: drafts.length };
  try {
    const receipt = await proposeAll(engine, scope, llm, fresh);
    const ungrounded = receipt.rejected
      .filter(({ reason }) => reason === reasonFor("ungrounded"))
      .map((): Fault => "ungrounded");
    return { ...spend, faults: [...faults, ...ungrounded], usable: drafts.length - ungrounded.length, receipt };
  } catch (error) {
    if (error instanceof MemvouchError && !(await engine.scopes.read(scope, (state) => allStand(state, units))))
      return erased;
    throw error;
  }
}

export function allStand({ ledger }: ScopeState, units: readonly Memory[]): boolean {
  return units.every(({ evidence, span, text }) => ledger.evidence(evidence.id)?.content.startsWith(text, span.start));
}

function proposeAll(engine: Engine, scope: Scope, llm: LanguageModel, drafts: readonly Draft[]): Promise<Receipt> {
  const proposals = drafts.map(({ text, kind, sources }) => ({
    text,
    kind,
    proposer: proposerName(llm.id),
    cites: sources.map(({ evidence, text: quote }) => ({ evidence: evidence.id, quote })),
  }));
  // These are not the messages of the request, and a retry may have the model write others.
  return propose({ ...engine, attempt: undefined }, scope, proposals);
}

/** What an earlier try made of these units. */
function writtenAbout(state: ScopeState, units: readonly Memory[]): Written[] {
  const citing = new Set(units.flatMap(({ evidence }) => state.ledger.naming(evidence.id)));
  return [...citing].flatMap(({ id }) =>
    state
      .memoriesOf(id)
      .filter(({ evidence, decision }) => evidence.authored && decision.rule !== "ungrounded")
      .map(({ text, decision }) => ({ text, units: decision.derivesFrom ?? [] })),
  );
}
