import type { Role } from "../../domain/message.ts";
import { quoted, skipped } from "../events.ts";
import type { Shape } from "../json/shape.ts";
import { type Piece, piecesOf } from "../turns/blocks.ts";
import { isObject, type JsonObject, labelOf, objectOf } from "../turns/fields.ts";
import type { Found } from "../turns/turn.ts";

/** What the program wraps around text that it puts into a user turn. */
const INJECTED =
  /<(system-reminder|task-notification|user-prompt-submit-hook|teammate-message|(?:local-)?command-[a-z-]+|bash-[a-z]+|ide_[a-z_]+)(?: [^<>]{0,500})?>/g;
const INTERRUPTED = /^\[Request interrupted by user[^\]\n]*\]/;
const MARKS = ["parentUuid", "isSidechain", "isMeta", "isCompactSummary", "cwd", "toolUseResult", "sessionId", "uuid"];

export const claudeCode: Shape = {
  format: "claude-code",
  matches(value) {
    const record = objectOf(value);
    const isTurn = (record.type === "user" || record.type === "assistant") && isObject(record.message);
    if (isTurn) return MARKS.some((mark) => mark in record);
    return (
      "leafUuid" in record ||
      "parentUuid" in record ||
      /^(?:file-history-snapshot|queue-operation)$/.test(labelOf(record.type) ?? "")
    );
  },
  read: ({ value, where }) => readRecord(objectOf(value), where),
};

function readRecord(record: JsonObject, where: string): Found[] {
  if (record.type !== "user" && record.type !== "assistant") {
    return [skipped(where, `a ${quoted(labelOf(record.type) ?? "")} record, not a message`)];
  }
  if (record.isMeta || record.isApiErrorMessage) return [skipped(where, "written by the program")];
  if (record.isCompactSummary) return [skipped(where, "a summary written by the model")];
  const role = roleOf(record);
  const pieces = piecesOf(objectOf(record.message).content).flatMap((piece): Piece[] => {
    const content = role === "assistant" ? piece.content : withoutInjected(piece.content);
    return content.trim() === "" ? [] : [{ ...piece, content }];
  });
  if (pieces.length === 0) return [skipped(where, "only tool calls, reasoning or text from the program")];
  const labels = { id: labelOf(record.uuid), time: labelOf(record.timestamp), session: labelOf(record.sessionId) };
  return pieces.map((piece) => ({ type: "turn", where, role, hasGlobalId: true, ...labels, ...piece }));
}

function roleOf(record: JsonObject): Role {
  if (record.type === "assistant") return "assistant";
  if (record.toolUseResult !== undefined) return "tool";
  // A sub-agent's "user" is the model that briefed it.
  const isMachine = record.isSidechain === true || (objectOf(record.origin).kind ?? "human") !== "human";
  return isMachine ? "system" : "user";
}

/** A wrapper runs past stray closing tags, so that text inside it does not end it early and pass for the user's. */
function withoutInjected(text: string): string {
  let [kept, from] = ["", 0];
  for (const { 1: tag, index } of text.matchAll(INJECTED)) {
    if (index < from) continue;
    const closing = `</${tag}>`;
    let end = text.indexOf(closing, index);
    for (let next = end; next !== -1; ) {
      end = next;
      next = text.indexOf(closing, end + 1);
      if (next !== -1 && text.slice(end, next).includes(`<${tag}`)) break;
    }
    kept += text.slice(from, index);
    from = end === -1 ? text.length : end + closing.length;
  }
  return (kept + text.slice(from)).trim().replace(INTERRUPTED, "");
}
