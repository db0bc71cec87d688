import { z } from "zod";
import { MemvouchError } from "../../domain/errors.ts";
import type { Citation, Evidence, Utterance } from "../../domain/evidence.ts";
import { filledTextSchema, messageSchema, nameSchema, parseInput, textSchema } from "../../domain/input.ts";
import { LIMITS } from "../../domain/limits.ts";
import { KINDS } from "../../domain/proposal.ts";
import type { Scope } from "../../domain/scope.ts";
import type { Instant } from "../../domain/time.ts";
import { redactSecrets } from "../../gate/secrets/redact.ts";
import type { Engine } from "../engine.ts";
import { findMemory, notFound } from "../read/find.ts";
import type { ScopeState } from "../state/scope-state.ts";
import type { Receipt } from "./receipt.ts";
import { store } from "./store.ts";
import { toUtterance } from "./utterance.ts";

const citationSchema = z.strictObject({
  evidence: nameSchema.describe("The id of a message on the ledger"),
  quote: filledTextSchema(LIMITS.messageCharacters).optional().describe("Its exact words (default: all of it)"),
});

export const proposalSchema = z.strictObject({
  text: filledTextSchema(LIMITS.proposalCharacters).describe("The memory, as one statement that stands on its own"),
  proposer: nameSchema.describe("Who wrote it, as name@version. Its memories can be revoked by this name"),
  kind: z.enum(KINDS).optional().describe("What sort of memory it is"),
  about: nameSchema.optional().describe('"self", or another person or thing'),
  cites: z
    .array(citationSchema)
    .max(LIMITS.listLength)
    .readonly()
    .default([])
    .describe("The evidence that supports it"),
  rationale: textSchema(LIMITS.proposalCharacters).optional().describe("Why it is worth keeping"),
  replaces: z
    .array(nameSchema)
    .max(LIMITS.listLength)
    .readonly()
    .optional()
    .describe("Ids of the memories that it supersedes"),
  ...messageSchema.pick({ at: true, ref: true, session: true, origin: true, metadata: true, expiresAt: true }).shape,
});
export type ProposalInput = z.input<typeof proposalSchema>;

/** Puts what a model or an agent wrote before the gate, which checks it against the evidence that it cites. */
export function propose(
  engine: Engine,
  scope: Scope,
  input: ProposalInput | readonly ProposalInput[],
): Promise<Receipt> {
  const proposals = Array.isArray(input)
    ? parseInput(z.array(proposalSchema).max(LIMITS.messagesPerCall), input, "proposals")
    : [parseInput(proposalSchema, input, "proposal")];
  // Citations are resolved under the lock, so that nothing is stored about evidence that has just been erased.
  return store(engine, scope, (state) => proposals.map((proposal) => toAuthored(state, proposal, engine.now())));
}

function toAuthored(state: ScopeState, proposal: z.output<typeof proposalSchema>, now: Instant): Utterance {
  const { text, proposer, kind, about, cites, rationale, replaces, ...labels } = proposal;
  const cited = cites.map(({ evidence: id, quote }) => {
    const source = state.ledger.evidence(id);
    if (!source) throw notFound("evidence", id);
    return { source, citation: citationOf(source, quote) };
  });
  const sources = cited.map(({ source }) => source);
  const replaced = replaces?.map((id) => findMemory(state, id));
  // It dates from what it draws on, or writing up an old message would displace what was said since.
  const latest = [...sources, ...(replaced ?? []).map(({ evidence }) => evidence)].sort((a, b) => b.at - a.at)[0];
  const own = toUtterance({ ...labels, role: "agent", content: text.trim() }, now);
  return {
    ...own,
    ...(sources.length > 0 && latest && { at: latest.at, utcOffset: latest.utcOffset }),
    ...inherited(own, sources),
    replaces,
    authored: {
      proposer,
      kind,
      about,
      rationale: rationale && redactSecrets(rationale),
      cites: cited.map(({ citation }) => citation),
    },
  };
}

function citationOf({ id, content }: Evidence, quote = content): Citation {
  const start = content.indexOf(quote);
  if (start >= 0) return { evidence: id, span: { start, end: start + quote.length } };
  throw new MemvouchError("INVALID_INPUT", `The quote is not in the evidence ${id}. Copy its words exactly.`);
}

/** Derived memory is no freer to use than its sources. */
function inherited(own: Utterance, sources: readonly Evidence[]): Partial<Utterance> {
  const expiries = [own, ...sources].flatMap(({ expiresAt }) => expiresAt ?? []);
  const [purposes, ...others] = sources.flatMap((source) => (source.purposes ? [source.purposes] : []));
  const shared = <Field extends "session" | "name">(field: Field): Evidence[Field] | undefined =>
    sources.every((source) => source[field] === sources[0]?.[field]) ? sources[0]?.[field] : undefined;
  return {
    name: shared("name"),
    session: own.session ?? shared("session"),
    metadata: own.metadata ?? (sources.length === 1 ? sources[0]?.metadata : undefined),
    expiresAt: expiries.length > 0 ? Math.min(...expiries) : undefined,
    purposes: purposes?.filter((purpose) => others.every((allowed) => allowed.includes(purpose))),
  };
}
