import type { Access } from "../domain/access.ts";
import type { Caller } from "../domain/api-key.ts";
import { agentOrigin } from "../domain/evidence.ts";
import { notFound } from "../engine/read/find.ts";
import type { ScopedMemory } from "../engine/scoped-memory.ts";
import type { ProposalInput } from "../engine/write/propose.ts";
import type { Operation } from "./operation.ts";
import { forbidden } from "./roles.ts";
import type { OperationName } from "./table.ts";

type Input = Record<string, unknown>;

/** Overrides or refuses the fields of an input that a caller cannot be trusted to fill in. */
export function confine(caller: Caller, name: OperationName, { input: schema }: Operation, given: Input): Input {
  const input = { ...given };
  const speaksForOthers = caller.role === "app" || caller.role === "admin";
  if ("actor" in schema.shape && !(speaksForOthers && input.actor)) {
    if (input.actor) throw forbidden("Only an app or admin key may name the actor. Leave it out.");
    input.actor = { id: caller.name, role: caller.role };
  }
  if (name === "calibrate" && input.apply && caller.role !== "admin")
    throw forbidden("Only an admin key may apply a refit.");
  if ("reviewer" in schema.shape) input.reviewer = caller.name;
  return caller.role === "agent" ? confineAgent(caller, name, input) : input;
}

/** To an agent, a memory that is not promoted or that policy keeps from it does not exist, even by its id. */
export async function requireVisible(scope: ScopedMemory, { name, role }: Caller, input: Input): Promise<void> {
  const { intent, purpose } = input as Access;
  const access = { actor: { id: name, role }, intent, purpose };
  const proposals = (input.proposals ?? []) as ProposalInput[];
  for (const id of [input.id, input.memory, ...proposals.flatMap(({ replaces = [] }) => replaces)]) {
    if (typeof id !== "string") continue;
    const status = (await scope.get(id, access))?.status;
    if (status === undefined || status === "held" || status === "rejected") throw notFound("memory", id);
  }
  // Citing withheld evidence is refused outright. Otherwise an agent could test guesses at its words by citing them.
  for (const id of new Set(proposals.flatMap(({ cites = [] }) => cites.map(({ evidence }) => evidence)))) {
    const [entry] = (await scope.ledger({ ...access, id })).items;
    if (entry?.message?.withheld) throw notFound("evidence", id);
  }
}

function confineAgent(caller: Caller, name: OperationName, input: Input): Input {
  switch (name) {
    case "remember":
      return Array.isArray(input.messages)
        ? { ...input, messages: input.messages.map((message) => asAgent(caller, message)) }
        : asAgent(caller, input);
    case "correct":
      return asAgent(caller, input);
    case "propose":
      return Array.isArray(input.proposals)
        ? {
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
