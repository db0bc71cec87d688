import { z } from "zod";
import { agentOrigin, withoutVersion } from "../../domain/evidence.ts";
import { filledTextSchema, nameSchema } from "../../domain/input.ts";
import { OUTCOMES } from "../../domain/memory.ts";
import { KINDS } from "../../domain/proposal.ts";
import { type Kind, LIMITS, type ListedMemory, MemvouchError } from "../../index.ts";
import { probeSchema, probes } from "../probes.ts";
import { evidenceOf, isAgents, memoriesNamed } from "../sources.ts";
import { type Desk, tool, type WorkspaceTool } from "./tool.ts";

const id = nameSchema.describe("The id of a memory that an agent wrote");
const ids = z.array(nameSchema).max(20);
const sources = ids.min(1).describe("Ids of the memories or messages that support it");
const rationale = filledTextSchema(500).describe("Why, in a sentence");
const statement = {
  text: filledTextSchema(LIMITS.proposalCharacters / 2).describe(
    "One statement that stands alone, in its sources' words",
  ),
  kind: z.enum(KINDS).exclude(["episode", "reference"]).optional(),
  rationale,
};

export function writeTools(desk: Desk): WorkspaceTool[] {
  const { scope, access } = desk;
  const named = (names: readonly string[]): Promise<ListedMemory[]> => memoriesNamed(scope, names, access);
  return [
    tool({
      name: "write",
      description: "Proposes a new memory. It is kept only if its sources bear it out.",
      readOnly: false,
      input: z.strictObject({ ...statement, sources }),
      run: async (input) => submit(desk, input, await named(input.sources), []),
    }),
    tool({
      name: "replace",
      description: "Proposes a memory to take the place of one that an agent wrote and that no longer holds.",
      readOnly: false,
      input: z.strictObject({ id, ...statement, sources }),
      run: async (input) => submit(desk, input, await named(input.sources), [await agentsOwn(desk, input.id)]),
    }),
    tool({
      name: "merge",
      description: "Proposes one memory that sums up several. Those that an agent wrote give way to it; the rest stay.",
      readOnly: false,
      input: z.strictObject({ sources: ids.min(2).describe("Ids of the memories to merge"), ...statement }),
      async run(input) {
        const merged = await named(input.sources);
        return submit(desk, input, merged, merged.filter(isAgents));
      },
    }),
    tool({
      name: "refine",
      description: "Proposes a clearer wording of a memory that an agent wrote.",
      readOnly: false,
      input: z.strictObject({ id, ...statement, sources: ids.default([]).describe("Ids of any further support") }),
      async run(input) {
        const memory = await agentsOwn(desk, input.id);
        return submit(desk, { kind: memory.kind, ...input }, [memory, ...(await named(input.sources))], [memory]);
      },
    }),
    tool({
      name: "archive",
      description: "Takes a memory that an agent wrote out of recall. It can be brought back.",
      readOnly: false,
      input: z.strictObject({
        id,
        rationale,
        sources: ids.default([]).describe("Ids of what shows it to be outdated"),
      }),
      async run(input) {
        const memory = await agentsOwn(desk, input.id);
        const cites = evidenceOf([memory, ...(await named(input.sources))]);
        await scope.archive(memory.id);
        const value = { proposer: desk.proposer, rationale: input.rationale, sources: input.sources };
        await scope.notes.set({ collection: "memvouch/archived", key: memory.id, value, cites });
        return { outcome: "archived", id: memory.id };
      },
    }),
    tool({
      name: "add_probe",
      description: "Stores a question that the user may ask later, with the words that answer it.",
      readOnly: false,
      input: z.strictObject({ ...probeSchema.pick({ question: true, answer: true }).shape, sources }),
      async run(input) {
        await probes(scope).add(input, access);
        return { outcome: "stored" };
      },
    }),
  ];
}

async function agentsOwn({ scope, access }: Desk, id: string): Promise<ListedMemory> {
  const memory = await scope.get(id, access);
  if (!memory) throw new MemvouchError("NOT_FOUND", `There is no memory ${JSON.stringify(id)}. Search for its id.`);
  if (isAgents(memory)) return memory;
  throw new MemvouchError(
    "FORBIDDEN",
    `No agent wrote ${id} alone, so it is not an agent's to change. Leave it, or ask the user to correct it.`,
  );
}

async function submit(
  { scope, proposer }: Desk,
  { text, kind, rationale }: { text: string; kind?: Kind; rationale: string },
  named: readonly ListedMemory[],
  replaced: readonly ListedMemory[],
): Promise<object> {
  // Citing what has been superseded, beside anything newer, would bring it back under the newer date.
  const cited = named.filter(({ status, decision }) => status !== "superseded" && decision.rule !== "filler");
  if (cited.length === 0) {
    throw new MemvouchError("INVALID_INPUT", "None of the sources still holds. Cite a memory that is current.");
  }
  const receipt = await scope.propose({
    text: withDates(
      text,
      replaced.filter((memory) => cited.includes(memory)),
    ),
    kind,
    rationale,
    proposer,
    // The same origin as the agent's other writes, so that one revocation covers them all.
    origin: agentOrigin(withoutVersion(proposer)),
    cites: cited.flatMap(({ sources: [source], text: quote }) => (source ? { evidence: source.id, quote } : [])),
    ...(replaced.length > 0 && { replaces: replaced.map((memory) => memory.id) }),
  });
  const outcomes = OUTCOMES.flatMap((outcome) => receipt[outcome].map(({ id, reason }) => ({ outcome, id, reason })));
  return outcomes.at(-1) ?? { outcome: "rejected", reason: "It states nothing." };
}

/** A wording that takes the place of a dated one keeps its days, unless it names a year of its own. */
function withDates(text: string, replaced: readonly ListedMemory[]): string {
  const days = new Set(replaced.flatMap(({ dates }) => dates.filter((date) => !date.includes("/"))));
  return days.size === 0 || /\b\d{4}\b/.test(text) ? text : `${text.replace(/\.$/, "")} (${[...days].join(", ")}).`;
}
