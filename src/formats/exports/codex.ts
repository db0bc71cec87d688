import { resultText, splitContent } from "../../domain/content.ts";
import { isRecord } from "../../util/reply-json.ts";
import { quoted, skipped } from "../events.ts";
import type { JsonRecord } from "../json/records.ts";
import type { RecordReader, Shape } from "../json/shape.ts";
import { type JsonObject, labelOf, objectOf } from "../turns/fields.ts";
import type { Found, RawTurn } from "../turns/turn.ts";

const ENVELOPES = /^(?:session_meta|response_item|event_msg|turn_context|compacted)$/;
/** What Codex sends in the user's role: anything that one tag wraps whole, the project's instructions, and warnings. */
const INJECTED =
  /^<([\w-]+)[^<>]*>[\s\S]*<\/\1>$|^<\/?image\b[^<>]*>$|^# AGENTS\.md instructions|^Warning: (?:apply_patch|The maximum number)|^Another language model started/;
const AFTER_EDITOR_CONTEXT = "## My request for Codex:";
const FROM_THE_PROGRAM = "written by the program";

/** A rollout of OpenAI's Codex. It logs most turns twice: as sent to the model, and as shown to the person. */
export const codex: Shape = {
  format: "codex",
  matches(value) {
    const record = objectOf(value);
    if (isRecord(record.payload)) return ENVELOPES.test(labelOf(record.type) ?? "");
    // The first versions had a header, and then the items with no envelope.
    return (
      record.record_type === "state" ||
      ["id", "timestamp", "instructions"].every(
        (key) => key in record && !("messages" in record) && !("role" in record),
      )
    );
  },
  reader: () => new Rollout(),
};

class Rollout implements RecordReader {
  readonly #tools = new Map<unknown, string | undefined>();
  #session: string | undefined;
  #time: string | undefined;
  /** A sub-agent's "user" is the model that briefed it. */
  #prompter: "user" | "system" = "user";
  /** Turns sent to the model, held until the next event, since only events tell typed text from injected text. */
  #sent: RawTurn[] = [];
  #promptEvent: string | undefined;
  #lastReply: { readonly letters: string; readonly isEvent: boolean } | undefined;

  read({ value, where }: JsonRecord): Found[] {
    const record = objectOf(value);
    const item = isRecord(record.payload) ? record.payload : record;
    const kind = labelOf(item.type ?? record.type ?? record.record_type) ?? "session_meta";
    this.#time = labelOf(record.timestamp) ?? this.#time;
    const turn = (role: RawTurn["role"], content: string): RawTurn => ({
      type: "turn",
      where,
      role,
      content,
      time: this.#time,
      session: this.#session,
    });
    const completed = kind === "item_completed" ? objectOf(item.item) : {};
    if (kind === "user_message" || completed.type === "UserMessage") {
      // A version that logs both kinds of event has each prompt in both.
      this.#promptEvent ??= kind;
      if (kind !== this.#promptEvent && this.#sent.length === 0) return [skipped(where, "repeats an earlier message")];
      const texts = splitContent(item.message ?? completed.content).map(({ content }) => content);
      return [...this.end(), ...typed(texts, turn(this.#prompter, ""))];
    }
    if (kind === "message" && item.role === "user") {
      const texts = [item.content]
        .flat()
        .flatMap(splitContent)
        .map(({ content }) => content);
      const found = typed(texts, turn(this.#prompter, ""));
      this.#sent.push(...found.filter((one) => one.type === "turn"));
      return found.filter((one) => one.type !== "turn");
    }
    if (kind === "agent_message" || (kind === "message" && item.role === "assistant")) {
      const content = splitContent(item.message ?? item.content)[0]?.content.trim() ?? "";
      const isEvent = kind === "agent_message";
      // An event joins the parts of a reply, so duplicates are compared without white space.
      const letters = content.replace(/\s/g, "");
      const isTwin = this.#lastReply?.letters === letters && this.#lastReply.isEvent !== isEvent;
      this.#lastReply = isTwin ? undefined : { letters, isEvent };
      return [...this.end(), isTwin ? skipped(where, "repeats an earlier message") : turn("assistant", content)];
    }
    if (kind.endsWith("call_output"))
      return [...this.end(), { ...turn("tool", outputOf(item)), origin: this.#tools.get(item.call_id) }];
    if (kind.endsWith("_call")) this.#tools.set(item.call_id, labelOf(item.name));
    if (kind === "session_meta") {
      this.#session ??= labelOf(item.id);
      if (objectOf(item.source).subagent !== undefined) this.#prompter = "system";
    }
    return [skipped(where, kind === "message" ? FROM_THE_PROGRAM : `a ${quoted(kind)} record, not a message`)];
  }

  end(): Found[] {
    const sent = this.#sent.splice(0);
    return this.#promptEvent
      ? sent.map(({ where }) => skipped(where, "the model's copy of a prompt, or text from the program"))
      : sent;
  }
}

function typed(texts: readonly string[], turn: RawTurn): Found[] {
  const content = texts
    .filter((text) => !INJECTED.test(text.trim()))
    .map((text) => text.split(AFTER_EDITOR_CONTEXT).at(-1))
    .join("\n\n");
  return [content.trim() === "" ? skipped(turn.where, FROM_THE_PROGRAM) : { ...turn, content }];
}

/** The shell tool's output is JSON inside a string. */
function outputOf({ output }: JsonObject): string {
  const text = resultText(objectOf(output).content ?? output);
  try {
    return labelOf(objectOf(JSON.parse(text)).output) ?? text;
  } catch {
    return text;
  }
}
