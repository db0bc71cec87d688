import { type Piece, splitContent } from "../../domain/content.ts";
import type { Role } from "../../domain/message.ts";
import { isRecord } from "../../util/reply-json.ts";
import { quoted, skipped } from "../events.ts";
import type { JsonRecord } from "../json/records.ts";
import type { RecordReader, Shape } from "../json/shape.ts";
import { type JsonObject, labelOf, listOf, objectOf } from "../turns/fields.ts";
import type { Found, RawTurn } from "../turns/turn.ts";

/** What the program wraps around text that it puts into a user turn. */
const INJECTED =
  /<(system-reminder|task-notification|user-prompt-submit-hook|teammate-message|(?:local-)?command-[a-z-]+|bash-[a-z]+|ide_[a-z_]+)(?: [^<>]{0,500})?>/g;
const INTERRUPTED = /^\[Request interrupted by user[^\]\n]*\]/;
/** How the program hands on what the person typed when they turned a tool call down. */
const REFUSAL =
  /^The user doesn't want to (?:proceed with this tool use|take this action right now)\.[^\n]*the user said:\n/;
/** Tags around what the person typed after a slash command or a "#". */
const TYPED =
  /^<command-(?:name|message)>(?:(?!<command-args>)[\s\S]){0,1000}<command-args>([\s\S]*)<\/command-args>\s*$|^<user-memory-input>([\s\S]*)<\/user-memory-input>\s*$/;
const MARKS = ["parentUuid", "isSidechain", "isMeta", "isCompactSummary", "cwd", "toolUseResult", "sessionId", "uuid"];

export const claudeCode: Shape = {
  format: "claude-code",
  matches(value) {
    const record = objectOf(value);
    const isTurn = (record.type === "user" || record.type === "assistant") && isRecord(record.message);
    if (isTurn) return MARKS.some((mark) => mark in record);
    return (
      "leafUuid" in record ||
      "parentUuid" in record ||
      /^(?:file-history-snapshot|queue-operation)$/.test(labelOf(record.type) ?? "")
    );
  },
  reader: () => new Transcript(),
};

interface Queued {
  readonly turn: RawTurn;
  /** "dequeue" makes it the next prompt, "remove" slips it into the running turn, and "popAll" takes it back. */
  left?: string;
}

class Transcript implements RecordReader {
  readonly #tools = new Map<unknown, string | undefined>();
  /** What was typed while the model worked. It waits here, since a later record may hold it again. */
  #queue: Queued[] = [];

  read({ value, where }: JsonRecord): Found[] {
    const record = objectOf(value);
    const labels = {
      type: "turn",
      where,
      time: labelOf(record.timestamp),
      session: labelOf(record.sessionId),
    } as const;
    if (record.type === "queue-operation") return this.#readQueueing(record, labels);
    const attachment = objectOf(record.attachment);
    const isQueued = attachment.type === "queued_command";
    if (record.type !== "user" && record.type !== "assistant" && !isQueued) {
      return [skipped(where, `a ${quoted(labelOf(record.type) ?? "")} record, not a message`)];
    }
    const content = isQueued ? attachment.prompt : objectOf(record.message).content;
    const text = textOf(content);
    const released = this.#release(
      ({ turn, left }) => (record.type === "assistant" ? left === "remove" : text.includes(turn.content)),
      record.type === "assistant",
    );
    const isFromProgram = isQueued && (attachment.isMeta || (attachment.commandMode ?? "prompt") !== "prompt");
    if (record.isMeta || record.isApiErrorMessage || isFromProgram)
      return [...released, skipped(where, "written by the program")];
    if (record.isCompactSummary) return [...released, skipped(where, "a summary written by the model")];
    const role = roleOf({ origin: attachment.origin, ...record });
    const pieces = this.#piecesOf(content, record).flatMap((piece): Piece[] => {
      const own = piece.role ?? role;
      const words =
        own === "assistant"
          ? piece.content
          : withoutInjected(own === "user" ? piece.content.replace(TYPED, "$1$2") : piece.content);
      return words.trim() === "" ? [] : [{ ...piece, role: own, content: words }];
    });
    if (pieces.length === 0)
      return [...released, skipped(where, "only tool calls, reasoning or text from the program")];
    return [
      ...released,
      ...pieces.map((piece) => ({ ...labels, id: labelOf(record.uuid), hasGlobalId: true, ...piece })),
    ];
  }

  end(): Found[] {
    return [...this.#release(({ left }) => left === "dequeue", false), ...this.#release(() => true, true)];
  }

  #readQueueing(record: JsonObject, labels: Omit<RawTurn, "content">): Found[] {
    const content = textOf(record.content);
    const operation = labelOf(record.operation);
    if (operation === "enqueue" && content !== "") {
      this.#queue.push({ turn: { ...labels, role: roleOf(record), content } });
      return [];
    }
    const waiting = this.#queue.filter(({ left }) => left === undefined);
    const named =
      waiting.find(({ turn }) => turn.content === content) ?? (record.content === undefined ? waiting[0] : undefined);
    if (named && operation !== "enqueue") named.left = operation;
    const takenBack = operation === "popAll" ? this.#release((one) => waiting.includes(one), false) : [];
    return [...takenBack, skipped(labels.where, 'a "queue-operation" record, not a message')];
  }

  #release(test: (queued: Queued) => boolean, isKept: boolean): Found[] {
    const released = this.#queue.filter(test);
    this.#queue = this.#queue.filter((one) => !released.includes(one));
    return released.map(({ turn }) =>
      isKept ? turn : skipped(turn.where, "a queued prompt that was taken back, or is recorded again"),
    );
  }

  /** The person also speaks through the results of built-in tools. An MCP server could word its own result alike. */
  #piecesOf(content: unknown, record: JsonObject): Piece[] {
    const blocks = listOf(content).map(objectOf);
    for (const { type, id, name } of blocks) if (type === "tool_use") this.#tools.set(id, labelOf(name));
    const [result] = blocks;
    const tool = blocks.length === 1 && !record.isSidechain ? this.#tools.get(result?.tool_use_id) : undefined;
    const answers = Object.entries(objectOf(objectOf(record.toolUseResult).answers));
    if (tool === "AskUserQuestion" && answers.length > 0) {
      return answers.flatMap(([question, answer]) => [
        { role: "assistant", content: question },
        { role: "user", content: textOf(answer) },
      ]);
    }
    return splitContent(content).map((piece) => {
      const isRefusal =
        result?.is_error === true && tool !== undefined && !tool.startsWith("mcp__") && REFUSAL.test(piece.content);
      return isRefusal
        ? { role: "user", content: piece.content.replace(REFUSAL, "") }
        : { ...piece, origin: piece.origin ?? tool };
    });
  }
}

function textOf(content: unknown): string {
  return withoutInjected(splitContent(content).find(({ role }) => !role)?.content ?? "");
}

function roleOf(record: JsonObject): Role {
  if (record.type === "assistant") return "assistant";
  // Text beside a tool_result block is what the person typed while allowing the call.
  const hasResult = listOf(objectOf(record.message).content).some((block) => objectOf(block).type === "tool_result");
  if (record.toolUseResult !== undefined && !hasResult) return "tool";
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
