/** JSON for a prompt, with the opening of a chat template's special tokens escaped, so that no text can end a turn. */
export function jsonForPrompt(value: unknown): string {
  return String(JSON.stringify(value)).replaceAll("<|", "<\\u007c");
}

/** The JSON Schema of an object with exactly these properties, as providers' strict modes require. */
export function closedObject(properties: object): Record<string, unknown> {
  return { type: "object", properties, required: Object.keys(properties), additionalProperties: false };
}
