import { posix } from "node:path";
import { MemvouchError } from "../domain/errors.ts";
import { detectFormat } from "./detect.ts";
import { readDocument } from "./documents/read-document.ts";
import { type ReadEvent, type Skipped, skipped, unreadable, warning } from "./events.ts";
import { readMem0Markdown } from "./exports/mem0.ts";
import { readMem0Database } from "./exports/mem0-database.ts";
import { gunzip, type Peeked, peek, withPath } from "./input/bytes.ts";
import { decode, encodingOf, WESTERN } from "./input/decode.ts";
import type { InputFile, Member } from "./input/files.ts";
import { whyLeftOut } from "./input/left-out.ts";
import { withoutFence } from "./input/lines.ts";
import type { Meter } from "./input/meter.ts";
import { kindOf, refuseBinary } from "./input/signature.ts";
import { openZip } from "./input/zip.ts";
import { readJson } from "./json/read-json.ts";
import { recordsOf } from "./json/records.ts";
import { IMPORT_LIMITS } from "./limits.ts";
import { namesReader, type People, SLACK_LIST, slackExportsIn, slackReader } from "./messengers/slack.ts";
import { readWhatsApp } from "./messengers/whatsapp.ts";
import type { ReadSettings } from "./options.ts";
import { readCsv } from "./text/csv.ts";
import { readTranscript } from "./text/transcript.ts";
import type { DigestCounter } from "./turns/tally.ts";
import { toMessages } from "./turns/to-messages.ts";
import type { Found } from "./turns/turn.ts";

/** What the files of one import share. */
export interface ImportContext {
  readonly settings: ReadSettings;
  readonly meter: Meter;
  /** Ids that are unique across files. */
  readonly seen: DigestCounter;
  /** How many archives are open around the current file. */
  readonly depth: number;
}

const HEAD_BYTES = 8192;
const HEAD_CHARACTERS = 200_000;

/** Reads one file. It is an error for it to give no message. */
export async function* readInput(input: InputFile, reading: ImportContext): AsyncGenerator<ReadEvent> {
  const bytes = await peek(input.open(), IMPORT_LIMITS.encodingBytes + 1);
  try {
    yield* insistOnMessages(input.name, await open(input, bytes, reading));
  } finally {
    await bytes.close();
  }
}

type Folder = Pick<InputFile, "name" | "origin">;

/** Reads the files of a folder or zip, and reports those that cannot be read as skipped. */
export function readInputs(
  folder: Folder,
  members: readonly Member[],
  reading: ImportContext,
): AsyncIterable<ReadEvent> {
  return insistOnMessages(folder.name, readEach(folder, members, reading));
}

async function* readEach(
  folder: Folder,
  members: readonly Member[],
  reading: ImportContext,
): AsyncGenerator<ReadEvent> {
  const { settings, seen } = reading;
  const paths = members.map((member) => member.inside);
  const [leftOut, slackExportOf] = [whyLeftOut(paths, settings.asRules), slackExportsIn(paths)];
  const slackDays: Member[] = [];
  for (const member of members) {
    const reason = member.problem ?? leftOut(member.inside);
    if (reason) yield skipped(member.name, reason);
    else if (slackExportOf(member.inside) !== undefined) slackDays.push(member);
    else yield* orSkipped(member.name, readInput(member, reading));
  }
  // Who the user is has to be settled for a workspace as a whole, so its days are read as one file.
  for (const root of new Set(slackDays.map(({ inside }) => slackExportOf(inside)))) {
    const lists = members.filter(({ inside }) => SLACK_LIST.test(inside) && posix.dirname(inside) === root);
    const days = slackDays.filter(({ inside }) => slackExportOf(inside) === root);
    yield* toMessages(readSlackExport(folder.name, [...lists, ...days]), folder.name, settings, seen);
  }
  if (folder.origin === undefined) return;
  yield { type: "folder", origin: folder.origin, origins: members.flatMap(({ origin }) => origin ?? []) };
}

async function* orSkipped<Event>(name: string, events: AsyncIterable<Event>): AsyncGenerator<Event | Skipped> {
  try {
    yield* events;
  } catch (error) {
    if (!(error instanceof MemvouchError) || error.code !== "UNREADABLE_FILE") throw error;
    const cut = error.message.indexOf(": ", name.length);
    yield skipped(error.message.slice(0, cut), error.message.slice(cut + 2));
  }
}

async function* readSlackExport(name: string, members: readonly Member[]): AsyncGenerator<Found> {
  yield { type: "format", format: "slack", file: name };
  const people: People = new Map();
  for (const member of members) {
    const reader = SLACK_LIST.test(member.inside) ? namesReader(people) : slackReader(people, member.inside);
    for await (const records of orSkipped(member.name, recordsOf(decode(member.open(), "utf-8"), member.name))) {
      for (const record of [records].flat()) yield* record.type === "json" ? reader.read(record) : [record];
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

async function open(
  input: InputFile,
  bytes: Peeked<Uint8Array>,
  reading: ImportContext,
): Promise<AsyncIterable<ReadEvent>> {
  const { settings, meter, seen } = reading;
  const head = Buffer.concat(bytes.head);
  const kind = kindOf(head.subarray(0, HEAD_BYTES), input.name);
  if (kind === "text") return readText(input, head, bytes.all, reading);
  if (settings.asRules && kind !== "zip" && kind !== "gzip") throw notRules(input.name);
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
  return withPath(input, bytes.all, (path) =>
    openZip(path, input, meter, (members) => readEach(input, members, inner)),
  );
}

async function* readText(
  input: InputFile,
  head: Buffer,
  bytes: AsyncIterable<Uint8Array>,
  reading: ImportContext,
): AsyncGenerator<ReadEvent> {
  const { name } = input;
  const detected = encodingOf(head);
  if (detected === undefined) refuseBinary(head.subarray(0, HEAD_BYTES), name);
  // UTF-16 and UTF-32 are detected reliably, so they override the `encoding` option.
  const isWide = /^utf-(?:16|32)/.test(detected ?? "");
  const encoding = (isWide ? detected : (reading.settings.encoding ?? detected)) ?? "utf-8";
  const remedy =
    "If its letters look wrong, forget what it stored, and import it with --encoding (such as windows-1250 or utf-8).";
  if (!/^utf-?8$/i.test(encoding)) {
    const isGuess = !isWide && reading.settings.encoding === undefined;
    yield warning(name, `read as ${encoding}${isGuess ? `, which is a guess. ${remedy}` : "."}`);
  }
  let isWhole = true;
  // A file may prove not to be UTF-8 only after its head.
  const text = decode(bytes, encoding === "utf-8" && reading.settings.encoding === undefined ? WESTERN : encoding);
  for await (const event of await openText(input, text, reading)) {
    if (isWhole && event.type === "message" && event.message.content.includes("\ufffd")) {
      isWhole = false;
      yield warning(event.where, `has characters that cannot be read as ${encoding}. ${remedy}`);
    }
    yield event;
  }
}

function notRules(name: string): MemvouchError {
  return unreadable(name, "only Markdown or plain text can be read as your own rules. Leave out --as-rules.");
}

async function openText(
  input: InputFile,
  chunks: AsyncIterable<string>,
  reading: ImportContext,
): Promise<AsyncIterable<ReadEvent>> {
  const { settings, seen } = reading;
  const { name } = input;
  const peeked = await peek(withoutFence(chunks, name), HEAD_CHARACTERS);
  const [head, text] = [peeked.head.join("").slice(0, HEAD_CHARACTERS), peeked.all];
  if (head.trim() === "" && head.length < HEAD_CHARACTERS) {
    throw unreadable(name, "the file is empty. Check that the export finished.");
  }
  const format = settings.format ?? detectFormat(head, name);
  if (settings.asRules) {
    if (format !== "markdown" && format !== "text" && !/\.md$/i.test(name)) throw notRules(name);
    return readDocument(input, { format: "markdown", text, asRules: true });
  }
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
    case "whatsapp":
      return toMessages(readWhatsApp(text, name), name, settings, seen);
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
