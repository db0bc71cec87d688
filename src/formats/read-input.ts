import { MemvouchError } from "../domain/errors.ts";
import { detectFormat } from "./detect.ts";
import { readDocument } from "./documents/read-document.ts";
import { type ReadEvent, skipped, unreadable } from "./events.ts";
import { readMem0Markdown } from "./exports/mem0.ts";
import { readMem0Database } from "./exports/mem0-database.ts";
import { gunzip, type Peeked, peek, withPath } from "./input/bytes.ts";
import { decode } from "./input/decode.ts";
import type { Input, Member } from "./input/files.ts";
import { whyLeftOut } from "./input/left-out.ts";
import { withoutFence } from "./input/lines.ts";
import type { Meter } from "./input/meter.ts";
import { kindOf } from "./input/signature.ts";
import { openZip } from "./input/zip.ts";
import { readJson } from "./json/read-json.ts";
import { IMPORT_LIMITS } from "./limits.ts";
import type { Settings } from "./options.ts";
import { readCsv } from "./text/csv.ts";
import { readTranscript } from "./text/transcript.ts";
import type { Tally } from "./turns/tally.ts";
import { toMessages } from "./turns/to-messages.ts";

/** What the files of one import share. */
export interface Reading {
  readonly settings: Settings;
  readonly meter: Meter;
  /** Ids that are unique across files. */
  readonly seen: Tally;
  /** How many archives are open around the current file. */
  readonly depth: number;
}

const HEAD_BYTES = 8192;
const HEAD_CHARACTERS = 200_000;

/** Reads one file. It is an error for it to give no message. */
export async function* readInput(input: Input, reading: Reading): AsyncGenerator<ReadEvent> {
  const bytes = await peek(input.open(), HEAD_BYTES);
  try {
    yield* insistOnMessages(input.name, await open(input, bytes, reading));
  } finally {
    await bytes.close();
  }
}

/** Reads the files of a folder or zip, and reports those that cannot be read as skipped. */
export function readInputs(name: string, members: readonly Member[], reading: Reading): AsyncIterable<ReadEvent> {
  return insistOnMessages(name, readEach(members, reading));
}

async function* readEach(members: readonly Member[], reading: Reading): AsyncGenerator<ReadEvent> {
  const leftOut = whyLeftOut(members.map((member) => member.inside));
  for (const member of members) {
    const reason = member.problem ?? leftOut(member.inside);
    try {
      if (reason) yield skipped(member.name, reason);
      else yield* readInput(member, reading);
    } catch (error) {
      if (!(error instanceof MemvouchError) || error.code !== "UNREADABLE_FILE") throw error;
      const cut = error.message.indexOf(": ", member.name.length);
      yield skipped(error.message.slice(0, cut), error.message.slice(cut + 2));
    }
  }
}

async function* insistOnMessages(name: string, events: AsyncIterable<ReadEvent>): AsyncGenerator<ReadEvent> {
  let found = false;
  let advice = "Check that it is the file you meant.";
  let hasReason = false;
  for await (const event of events) {
    found ||= event.type === "message" || event.type === "record";
    if (event.type === "skipped" && !hasReason) {
      hasReason = true;
      advice = `The first thing skipped was ${event.where}: ${event.reason.replace(/\.$/, "")}.`;
    }
    yield event;
  }
  if (!found) throw unreadable(name, `found nothing to import. ${advice}`);
}

async function open(input: Input, bytes: Peeked<Uint8Array>, reading: Reading): Promise<AsyncIterable<ReadEvent>> {
  const { settings, meter, seen } = reading;
  const head = Buffer.concat(bytes.head).subarray(0, HEAD_BYTES);
  const kind = kindOf(head, input.name);
  if (kind === "text") return openText(input, decode(bytes.all, head, input.name, settings.encoding), reading);
  if (kind === "pdf") return readDocument(input, { format: "pdf", bytes: bytes.all });
  if (kind === "sqlite") {
    const turns = withPath(input, bytes.all, (path) => readMem0Database(path, input.name));
    return toMessages(turns, input.name, settings, seen);
  }
  if (reading.depth >= IMPORT_LIMITS.archiveDepth) {
    throw unreadable(input.name, `archives are nested more than ${IMPORT_LIMITS.archiveDepth} deep. Unpack it first.`);
  }
  const inner = { ...reading, depth: reading.depth + 1 };
  if (kind === "gzip") {
    return readInput(
      { name: input.name, origin: input.origin, open: () => gunzip(bytes.all, input.name, meter) },
      inner,
    );
  }
  return withPath(input, bytes.all, (path) => openZip(path, input, meter, (members) => readEach(members, inner)));
}

async function openText(
  input: Input,
  chunks: AsyncIterable<string>,
  reading: Reading,
): Promise<AsyncIterable<ReadEvent>> {
  const { settings, seen } = reading;
  const { name } = input;
  const peeked = await peek(withoutFence(chunks, name), HEAD_CHARACTERS);
  const [head, text] = [peeked.head.join("").slice(0, HEAD_CHARACTERS), peeked.all];
  if (head.trim() === "" && head.length < HEAD_CHARACTERS) {
    throw unreadable(name, "the file is empty. Check that the export finished.");
  }
  const format = settings.format ?? detectFormat(head, name);
  switch (format) {
    case "pdf":
      throw unreadable(name, "this is text, not a PDF. Leave out --format to have it detected.");
    case "markdown":
    case "text":
    case "html":
      return readDocument(input, { format, text });
    case "csv":
      return toMessages(readCsv(text, head, name, settings), name, settings, seen);
    case "transcript":
      return toMessages(readTranscript(text, head, name, settings), name, settings, seen);
    default: {
      const isMarkdown = format === "mem0" && !/^\s*[[{]/.test(head);
      return toMessages(
        isMarkdown ? readMem0Markdown(text, name) : readJson(text, name, settings),
        name,
        settings,
        seen,
      );
    }
  }
}
