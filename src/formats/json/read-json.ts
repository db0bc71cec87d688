import type { MemvouchError } from "../../domain/errors.ts";
import { quoted, type Skipped, skipped, unreadable } from "../events.ts";
import { chatGpt } from "../exports/chatgpt.ts";
import { claude } from "../exports/claude.ts";
import { claudeCode } from "../exports/claude-code.ts";
import { codex } from "../exports/codex.ts";
import { mcpMemory } from "../exports/mcp-memory.ts";
import { mem0 } from "../exports/mem0.ts";
import { slack } from "../messengers/slack.ts";
import { telegram } from "../messengers/telegram.ts";
import type { ReadSettings } from "../options.ts";
import { objectOf } from "../turns/fields.ts";
import type { Found } from "../turns/turn.ts";
import { chatMessages } from "./chat-messages.ts";
import { type JsonRecord, recordsOf } from "./records.ts";
import type { RecordReader, Shape } from "./shape.ts";

const ownExport: Shape = {
  format: "memvouch",
  matches: (value) => objectOf(value).memvouch === "export",
  reader: () => ({ read: ({ value, where }) => [{ type: "record", value, where }] }),
};

/** The particular ones come first: read as plain messages, their machine-written text would pass for the user's. */
const SHAPES: readonly Shape[] = [
  ownExport,
  chatGpt,
  claude,
  claudeCode,
  codex,
  telegram,
  slack,
  mcpMemory,
  mem0,
  chatMessages,
];
const RECORDS_TO_TRY = 1000;

export async function* readJson(
  text: AsyncIterable<string>,
  name: string,
  settings: ReadSettings,
): AsyncGenerator<Found> {
  const { format = "json" } = settings;
  const shapes = SHAPES.filter((one) => format === "json" || one.format === format);
  const passed: Skipped[] = [];
  let shape: Shape | undefined;
  let reader: RecordReader | undefined;
  let first: JsonRecord | undefined;
  for await (const records of recordsOf(text, name)) {
    for (const record of records) {
      if (!shape && record.type === "json") {
        first ??= record;
        shape = shapes.find((one) => one.matches(record.value, settings));
        reader = shape?.reader(settings, name);
        if (shape) yield* [{ type: "format", format: shape.format, file: name }, ...passed];
      }
      if (!reader) {
        passed.push(record.type === "json" ? skipped(record.where, "not a message") : record);
        if (passed.length >= RECORDS_TO_TRY) throw unknownJson(name, format, first, passed);
      } else if (record.type === "json") for (const found of reader.read(record)) yield found;
      else if (shape === ownExport) throw unreadable(record.where, `${record.reason}. Export the memory again.`);
      else yield record;
    }
  }
  if (!reader) throw unknownJson(name, format, first, passed);
  yield* reader.end?.() ?? [];
}

function unknownJson(name: string, format: string, first: JsonRecord | undefined, passed: Skipped[]): MemvouchError {
  const [fault] = passed;
  if (!fault) return unreadable(name, "the JSON holds no records. Check that the export finished.");
  if (!first && fault.reason !== "not a message")
    return unreadable(fault.where, `${fault.reason}. Fix it, or export it again.`);
  if (format !== "json")
    return unreadable(name, `this is not a ${format} file. Leave out --format to have it detected.`);
  const keys = Object.keys(objectOf(first?.value)).slice(0, 8).map(quoted).join(", ");
  return unreadable(
    name,
    `this JSON is neither chat messages nor a known export${keys && ` (its first record has the keys ${keys})`}. ` +
      'Give each message a role and text, as in {"role": "user", "content": "…"}. If it has text with no speaker, and all of it is the user\'s, pass --user.',
  );
}
