import {
  acceptedContent,
  type InputRequiredResult,
  inputRequired,
  type McpServer,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { z } from "zod";
import type { Caller } from "../../domain/api-key.ts";
import { agentOrigin } from "../../domain/evidence.ts";
import type { MemoryStore } from "../../engine/memory-store.ts";
import { perform } from "../../operations/perform.ts";
import { type Outcomes, outcomesSchema } from "./tools.ts";

/** The longest text that a confirmation dialog shows. Anything longer waits in the review queue. */
const MOST_CHARACTERS = 2000;
const QUESTION = "confirm";
const answerSchema = z.object({
  keep: z.boolean().meta({ title: "Remember this", description: "Only if it is right, and you want it remembered" }),
});

/** Characters that hide or reorder text are spelt out, so that the person sees all that they agree to. */
function quoted(text: string): string {
  return JSON.stringify(text).replace(
    /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu,
    (hidden) => `\\u{${hidden.codePointAt(0)?.toString(16)}}`,
  );
}

/** Asks the person to confirm what the gate held of a write, if the client can show a form. */
export function questionAbout(outcomes: Outcomes, { server }: McpServer): InputRequiredResult | undefined {
  const elicitation = server.getClientCapabilities()?.elicitation;
  // A capability that names no mode stands for forms.
  const showsForms = elicitation && (elicitation.form || !elicitation.url);
  const lines = outcomes.held.map(({ text, reason }) => `${quoted(text)}\nHeld because: ${reason}`).join("\n\n");
  if (!showsForms || lines === "" || lines.length > MOST_CHARACTERS) return undefined;
  const message = `The assistant wants to remember this for later conversations:\n\n${lines}`;
  return inputRequired({
    inputRequests: { [QUESTION]: inputRequired.elicit({ message, requestedSchema: answerSchema }) },
    requestState: JSON.stringify(outcomes),
  });
}

/** If this call brings the answer to such a question, acts on it. Anything but a yes leaves the write held. */
export async function applyConfirmation(
  memory: MemoryStore,
  agent: Caller,
  { mcpReq }: ServerContext,
): Promise<Outcomes | undefined> {
  const state = mcpReq.requestState<string>();
  if (state === undefined) return undefined;
  const outcomes = outcomesSchema.parse(JSON.parse(state));
  if (!acceptedContent(mcpReq.inputResponses, QUESTION, answerSchema)?.keep) return outcomes;
  const person: Caller = { ...agent, name: "the user, over MCP", role: "reviewer" };
  const settled: Outcomes = { ...outcomes, held: [] };
  for (const { id, text } of outcomes.held) {
    let candidate = await perform(memory, person, "get", { id });
    // The client could have altered the state, so approve only this agent's own write, with the text that was shown.
    const isOwn =
      candidate.text === text && candidate.sources.every(({ origin }) => origin === agentOrigin(agent.name));
    if (isOwn && candidate.status === "held") {
      const approved = await perform(memory, person, "review.approve", { id });
      candidate = { ...candidate, ...approved };
    }
    const { status, kind, decision } = candidate;
    settled[status === "held" || status === "rejected" ? status : "promoted"].push({
      id,
      text,
      kind,
      reason: decision.reason,
    });
  }
  return settled;
}
