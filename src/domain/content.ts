import type { Role } from "./message.ts";

/** A stretch of a message. It has a role of its own if a machine put it there. */
export interface Piece {
  readonly content: string;
  readonly role?: Role;
  readonly origin?: string;
}

type Block = { readonly [key: string]: unknown };

const NOT_SPEECH = /thinking|thought|reasoning|tool[-_]?(?:use|call)|function_call$|image|file|document/;
const TOOL_RESULT = /(?:tool|search)[-_]result|call_output$/;

const blockOf = (value: unknown): Block => (typeof value === "object" ? (value as Block | null) : null) ?? {};
const textOf = (value: unknown): string | undefined =>
  typeof value === "string" ? value.trim() || undefined : undefined;

/** Splits content, as model APIs write it, into what the speaker said and the tool results that ride along. */
export function splitContent(content: unknown): Piece[] {
  if (typeof content === "string" || typeof content === "number") return [{ content: String(content) }];
  const pieces: Piece[] = [];
  for (const piece of [blockOf(content).parts ?? content].flat().flatMap(pieceOf)) {
    if (piece.content.trim() === "") continue;
    const last = pieces.at(-1);
    if (last && !last.role && !piece.role) pieces[pieces.length - 1] = { content: joined(last.content, piece.content) };
    else pieces.push(piece);
  }
  return pieces;
}

/** A tool's result as text: that of its content blocks, or else its data as JSON. */
export function resultText(output: unknown): string {
  if (typeof output !== "object" || output === null) return String(output ?? "");
  const isBlock = (value: unknown): boolean => {
    const { type, text } = blockOf(value);
    const kind = textOf(type) ?? "";
    return (
      TOOL_RESULT.test(kind) ||
      /^(?:input_)?(?:image|image_url|audio)$/.test(kind) ||
      (/text$|^knowledge$/.test(kind) && text !== undefined)
    );
  };
  const { type, value } = blockOf(output);
  // The AI SDK wraps every result.
  if (value !== undefined && /^(?:error-)?(?:text|json|content)$/.test(textOf(type) ?? "")) return resultText(value);
  const blocks = [output].flat();
  if (!blocks.every(isBlock)) return JSON.stringify(output);
  return splitContent(blocks)
    .map(({ content }) => content)
    .join("\n\n");
}

/** Chat apps cut a sentence into spans around each link, and model APIs cut between paragraphs. */
function joined(before: string, after: string): string {
  return before.slice(-1).trim() === "" || /^[\s.,;:!?]/.test(after) ? before + after : `${before}\n\n${after}`;
}

function pieceOf(value: unknown): Piece[] {
  if (typeof value === "string") return [{ content: value }];
  const block = blockOf(value);
  const type = textOf(block.type) ?? "";
  const response = block.functionResponse ?? block.function_response;
  if (response) return [toolResult(blockOf(response), blockOf(response).response)];
  if (TOOL_RESULT.test(type)) return [toolResult(block, block.content ?? block.output ?? block.result)];
  if (NOT_SPEECH.test(type) || block.thought === true) return [];
  const text = blockOf(block.text).value ?? block.text ?? block.content ?? block.refusal;
  return typeof text === "string" ? [{ content: text }] : [];
}

function toolResult(block: Block, output: unknown): Piece {
  return { content: resultText(output), role: "tool", origin: textOf(block.name ?? block.toolName) };
}
