import type { Prompt } from "../../../ports/language-model.ts";

/** Servers that enforce a schema do not always show it to the model, and others ignore it, so the prompt states it too. */
export function systemPromptOf({ system, schema }: Prompt): string {
  return schema ? `${system}\n\nReply with JSON alone, matching this JSON Schema:\n${JSON.stringify(schema)}` : system;
}
