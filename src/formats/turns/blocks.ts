import type { Role } from "../../domain/message.ts";
import { isObject, type JsonObject, labelOf, listOf, objectOf } from "./fields.ts";

/** A stretch of a message. It has a role of its own if a machine put it there. */
export interface Piece {
  readonly content: string;
  readonly role?: Role;
  readonly origin?: string;
}

const NOT_SPEECH = /thinking|thought|reasoning|tool[-_]?(?:use|call)|function_call$|image|file|document/;

/** Splits content, as model APIs write it, into what the speaker said and the tool results that ride along. */
export function piecesOf(content: unknown): Piece[] {
  if (typeof content === "string" || typeof content === "number") return [{ content: String(content) }];
  const blocks = isObject(content) ? (Array.isArray(content.parts) ? content.parts : [content]) : listOf(content);
  const pieces: Piece[] = [];
  for (const piece of blocks.flatMap(pieceOf).filter(({ content }) => content.trim() !== "")) {
    const last = pieces.at(-1);
    if (last && !last.role && !piece.role) pieces[pieces.length - 1] = { content: joined(last.content, piece.content) };
    else pieces.push(piece);
  }
  return pieces;
}

/** Chat apps cut a sentence into spans around each link, and model APIs cut between paragraphs. */
function joined(before: string, after: string): string {
  return before.slice(-1).trim() === "" || /^[\s.,;:!?]/.test(after) ? before + after : `${before}\n\n${after}`;
}

function pieceOf(value: unknown): Piece[] {
  if (typeof value === "string") return [{ content: value }];
  const block = objectOf(value);
  const type = labelOf(block.type) ?? "";
  const response = block.functionResponse ?? block.function_response;
  if (isObject(response)) return [toolResult(response, response.response)];
  if (/tool[-_]result/.test(type)) return [toolResult(block, block.content ?? block.output ?? block.result)];
  if (NOT_SPEECH.test(type) || block.thought === true) return [];
  const text = isObject(block.text) ? block.text.value : (block.text ?? block.content);
  return typeof text === "string" ? [{ content: text }] : [];
}

function toolResult(block: JsonObject, output: unknown): Piece {
  const texts = piecesOf(output).map(({ content }) => content);
  const content = texts.length > 0 || !isObject(output) ? texts.join("\n\n") : JSON.stringify(output.value ?? output);
  return { content, role: "tool", origin: labelOf(block.name ?? block.toolName) };
}
