import type { Access } from "../domain/access.ts";
import type { Caller } from "../domain/api-key.ts";
import { agentOrigin } from "../domain/evidence.ts";
import { withTextContent } from "../domain/input.ts";
import type { Metadata } from "../domain/message.ts";
import { ERASURE_REQUESTS } from "../engine/erase/requests.ts";
import { CUES } from "../engine/extract/cues.ts";
import { EXTRACTIONS } from "../engine/extract/extraction.ts";
import { FEEDBACK } from "../engine/feedback/feedback.ts";
import { LESSONS } from "../engine/feedback/lessons.ts";
import { notFound } from "../engine/read/find.ts";
import type { ScopedMemory } from "../engine/scoped-memory.ts";
import type { ProposalInput } from "../engine/write/propose.ts";
import type { Operation } from "./operation.ts";
import { forbidden, speaksForOthers } from "./roles.ts";
import type { OperationName } from "./table.ts";

type Input = Record<string, unknown>;

/** A note written into one of these would get round the role that the record needs, such as a reviewer's. */
const ENGINE_COLLECTIONS: readonly unknown[] = [ERASURE_REQUESTS, FEEDBACK, LESSONS, CUES, EXTRACTIONS];

/** Overrides or refuses the fields of an input that a caller cannot be trusted to fill in. */
export function confine(caller: Caller, name: OperationName, { input: schema }: Operation, given: Input): Input {
  const input = { ...given };
  if ("actor" in schema.shape && !(speaksForOthers(caller) && input.actor)) {
    if (input.actor) throw forbidden("Only an app or admin key may name the actor. Leave it out.");
    input.actor = { id: caller.name, role: caller.role };
  }
  if (name === "calibrate" && input.apply && caller.role !== "admin")
    throw forbidden("Only an admin key may apply a refit.");
  if (name === "notes.set" && ENGINE_COLLECTIONS.includes(input.collection))
    throw forbidden("memvouch keeps its own records in this collection. Name another.");
  if ("reviewer" in schema.shape) input.reviewer = caller.name;
  return caller.role === "agent" ? confineAgent(caller, name, input) : input;
}

/** To an agent, a memory that is not promoted or that policy keeps from it does not exist, even by its id. */
export async function requireVisible(
  scope: ScopedMemory,
  caller: Caller,
  name: OperationName,
  input: Input,
): Promise<void> {
  const { intent, purpose } = input as Access;
  const access = { actor: { id: caller.name, role: caller.role }, intent, purpose };
  const proposals = (input.proposals ?? []) as ProposalInput[];
  for (const id of [input.id, input.memory, ...proposals.flatMap(({ replaces = [] }) => replaces)]) {
    if (typeof id !== "string") continue;
    const status = (await scope.get(id, access))?.status;
    if (status !== undefined && status !== "held" && status !== "rejected") continue;
    // An erasure that is sent again finds nothing left, and must still succeed.
    const isErased = name === "forget" && (await scope.forget({ memory: id, dryRun: true })).memories === 0;
    if (!isErased) throw notFound("memory", id);
  }
  await requireOwnMem0Id(scope, input, access);
  // Citing withheld evidence is refused outright. Otherwise an agent could test guesses at its words by citing them.
  for (const id of new Set(proposals.flatMap(({ cites = [] }) => cites.map(({ evidence }) => evidence)))) {
    const [entry] = (await scope.ledger({ ...access, id })).items;
    if (entry?.message?.withheld) throw notFound("evidence", id);
  }
}

/** mem0's routes show a message that has this label in place of the memory that it names, so only its correction may. */
async function requireOwnMem0Id(scope: ScopedMemory, input: Input, access: Access): Promise<void> {
  const labelOf = (one?: { metadata?: Metadata }): unknown => Object(one?.metadata?.mem0).id;
  const claimed = [input, input.messages ?? [], input.proposals ?? []].flat().flatMap((one) => labelOf(one) ?? []);
  if (claimed.length === 0) return;
  const corrected = typeof input.id === "string" ? await scope.get(input.id, access) : undefined;
  if (claimed.some((id) => id !== (labelOf(corrected) ?? corrected?.id)))
    throw forbidden("An agent may not set metadata.mem0.id. Leave it out.");
}

function confineAgent(caller: Caller, name: OperationName, input: Input): Input {
  switch (name) {
    case "remember":
      return Array.isArray(input.messages)
        ? {
            ...input,
            messages: input.messages.flatMap(withTextContent).map((message) => asAgent(caller, message as Input)),
          }
        : asAgent(caller, input);
    case "correct":
      return asAgent(caller, input);
    case "propose":
      return Array.isArray(input.proposals)
        ? {
            ...input,
            proposals: input.proposals.map((proposal) => ({
              ...signed(caller, proposal ?? {}),
              proposer: caller.name,
            })),
          }
        : input;
    case "forget":
      if (input.memory === undefined) throw forbidden("An agent may forget one memory at a time, by its id.");
      if (input.preview)
        throw forbidden("A preview can quote what the gate held, which an agent may not read. Use dryRun.");
      return input;
    case "list":
      if (
        Array.isArray(input.statuses) &&
        input.statuses.some((status) => status === "held" || status === "rejected")
      ) {
        throw forbidden("An agent may not list what the gate held or rejected. Use a reviewer key.");
      }
      return input;
    default:
      return input;
  }
}

function asAgent(caller: Caller, message: Input | null): Input {
  if ((message?.role ?? "agent") !== "agent") {
    throw forbidden('Only an app or admin key may say who said something. Leave the role out, or make it "agent".');
  }
  return { ...signed(caller, message ?? {}), role: "agent" };
}

/** An agent may not set a trusted origin or a time, or use a ref that the application may need. */
function signed(caller: Caller, input: Input): Input {
  if (input.at !== undefined)
    throw forbidden("Only an app or admin key may say when something was said. Leave at out.");
  const origin = agentOrigin(caller.name);
  return { ...input, origin, ref: typeof input.ref === "string" ? `${origin}:${input.ref}` : input.ref };
}
