import type { Entry, ZipFile } from "yauzl";
import { unreadable } from "../events.ts";
import { IMPORT_LIMITS } from "../limits.ts";
import { damaged } from "./bytes.ts";
import type { InputFile, Member } from "./files.ts";
import { isClutter } from "./left-out.ts";
import type { Meter } from "./meter.ts";

const OFFICE_REMEDIES: readonly (readonly [marker: string, problem: string])[] = [
  ["xl/workbook.xml", "this is an Excel workbook. Save the sheet as CSV and import that."],
  ["word/document.xml", "this is a Word document. Save it as PDF, HTML or text and import that."],
  ["ppt/presentation.xml", "this is a PowerPoint file. Save it as PDF and import that."],
  ["META-INF/manifest.xml", "this is an OpenDocument file. Save it as CSV, PDF or text and import that."],
];

/** Hands the zip's files to `read`. Nothing is unpacked to disk, so an entry's name is only ever a label. */
export async function* openZip<Event>(
  path: string,
  archive: InputFile,
  meter: Meter,
  read: (members: readonly Member[]) => AsyncIterable<Event>,
): AsyncGenerator<Event> {
  const { default: yauzl } = await import("yauzl");
  const fail = (error: unknown): Promise<never> => Promise.reject(damaged(archive.name, "zip", error));
  const zip = await yauzl.openPromise(path, { autoClose: false, decodeStrings: false }).catch(fail);
  try {
    if (zip.entryCount > IMPORT_LIMITS.archiveEntries) {
      throw unreadable(archive.name, `it holds over ${IMPORT_LIMITS.archiveEntries} files. Unpack it first.`);
    }
    const members: Member[] = [];
    for (const entry of await entriesOf(zip).catch(fail)) {
      // Many tools write UTF-8 names without setting the flag that says so.
      const inside = entry.fileNameRaw
        .toString()
        .replaceAll("\\", "/")
        .replace(/^\.?\//, "");
      const office = OFFICE_REMEDIES.find(([marker]) => marker === inside);
      if (office) throw unreadable(archive.name, office[1]);
      if (inside === "" || inside.endsWith("/") || inside.split("/").some(isClutter)) continue;
      // yauzl holds each entry to its declared size, so a bomb is refused before anything is inflated.
      meter.expand(entry.uncompressedSize, archive.name);
      const name = `${archive.name}/${inside}`;
      members.push({
        inside,
        name,
        origin: archive.origin && `${archive.origin}/${inside}`,
        problem: entry.isEncrypted() ? "protected by a password; unpack the zip and import the folder" : undefined,
        open: () => inflate(zip, entry, name, archive.path === undefined ? undefined : meter),
      });
    }
    yield* read(members.sort((a, b) => (a.inside < b.inside ? -1 : 1)));
  } finally {
    zip.close();
  }
}

async function entriesOf(zip: ZipFile): Promise<Entry[]> {
  const entries: Entry[] = [];
  for await (const entry of zip.eachEntry()) entries.push(entry);
  return entries;
}

async function* inflate(zip: ZipFile, entry: Entry, name: string, meter?: Meter): AsyncGenerator<Uint8Array> {
  try {
    for await (const chunk of (await zip.openReadStreamPromise(entry)) as AsyncIterable<Buffer>) {
      meter?.advance((chunk.length * entry.compressedSize) / entry.uncompressedSize);
      yield chunk;
    }
  } catch (error) {
    throw damaged(name, "zip", error);
  }
}
