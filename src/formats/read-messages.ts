import { resolve } from "node:path";
import { MemvouchError } from "../domain/errors.ts";
import { type ReadEvent, unreadable } from "./events.ts";
import { checkEncoding } from "./input/decode.ts";
import { listFolder, openPath, openStream } from "./input/files.ts";
import { Meter } from "./input/meter.ts";
import { type ReadOptions, settingsFrom } from "./options.ts";
import { type ImportContext, readInput, readInputs } from "./read-input.ts";
import { DigestCounter } from "./turns/tally.ts";

/**
 * Streams the messages of a file, a folder, a zip or a stream of bytes.
 * Every message has a `ref` that depends only on what the file says, so reading it again gives the same ones.
 */
export async function* readMessages(
  source: string | AsyncIterable<Uint8Array>,
  options: ReadOptions = {},
): AsyncGenerator<ReadEvent> {
  if (options.encoding !== undefined) checkEncoding(options.encoding);
  const meter = new Meter();
  const reading: ImportContext = { settings: settingsFrom(options), meter, seen: new DigestCounter(), depth: 0 };
  for await (const event of await start(source, reading)) {
    yield event;
    if (meter.isDue()) yield meter.report();
  }
  yield meter.finish();
}

async function start(
  source: string | AsyncIterable<Uint8Array>,
  reading: ImportContext,
): Promise<AsyncIterable<ReadEvent>> {
  const { meter, settings } = reading;
  if (typeof source !== "string" && !(Symbol.asyncIterator in Object(source))) {
    throw new MemvouchError(
      "INVALID_INPUT",
      "source: is neither a path nor a stream. Wrap a Buffer in Readable.from().",
    );
  }
  if (typeof source !== "string") return readInput(openStream(source, settings.name, meter), reading);
  const file = await openPath(source, meter);
  if (file) return readInput(file, reading);
  const members = await listFolder(source, meter);
  if (members.length === 0) throw unreadable(source, "the folder is empty. Check the path.");
  return readInputs({ name: source, origin: resolve(source) }, members, reading);
}
