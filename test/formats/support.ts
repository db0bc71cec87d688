import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { deflateRawSync } from "node:zlib";
import { type ReadOptions, readMessages } from "../../src/formats/index.ts";
import { collect, scratchFolder } from "../support/memory.ts";

type Content = string | Uint8Array;

export const fixture = (name: string) => readFileSync(`test/fixtures/formats/${name}`, "utf8");
export const readFixture = (name: string, options?: ReadOptions) =>
  readSource(`test/fixtures/formats/${name}`, options);
export const jsonLines = (...records: unknown[]) => records.map((record) => JSON.stringify(record)).join("\n");

export async function* chunked(content: Content, size = 65_536) {
  const bytes = Buffer.from(content);
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}

export async function readSource(source: string | AsyncIterable<Uint8Array>, options?: ReadOptions) {
  const events = await collect(readMessages(source, options));
  const messages = events.flatMap((event) => (event.type === "message" ? [event.message] : []));
  return {
    events,
    messages,
    refs: messages.map(({ ref }) => ref),
    said: messages.map(({ role, name, content }) => `${role}${name ? ` ${name}` : ""}: ${content}`),
    skipped: events.flatMap((event) => (event.type === "skipped" ? [`${event.where}: ${event.reason}`] : [])),
    warnings: events.flatMap((event) => (event.type === "warning" ? [event.message] : [])),
    format: events.find((event) => event.type === "format")?.format,
  };
}

export const read = (content: Content, options?: ReadOptions) =>
  readSource(chunked(content), { name: "f", ...options });

export function folderOf(files: Record<string, Content>) {
  const folder = scratchFolder();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** A zip with no checksums. `claimedSize` makes its entries lie about what they expand to. */
export function zipOf(files: Record<string, Content>, claimedSize?: number) {
  const [bodies, directory]: Buffer[][] = [[], []];
  for (const [path, content] of Object.entries(files)) {
    const [name, packed, local, central] = [
      Buffer.from(path),
      deflateRawSync(content),
      Buffer.alloc(30),
      Buffer.alloc(46),
    ];
    local.writeUInt32LE(0x04034b50);
    local.writeUInt16LE(name.length, 26);
    central.writeUInt32LE(0x02014b50);
    central.writeUInt16LE(8, 10);
    central.writeUInt32LE(packed.length, 20);
    central.writeUInt32LE(claimedSize ?? Buffer.byteLength(content), 24);
    central.writeUInt16LE(name.length, 28);
    central.writeUInt32LE(Buffer.concat(bodies).length, 42);
    bodies.push(local, name, packed);
    directory.push(central, name);
  }
  const end = Buffer.alloc(22);
  end.writeUInt32LE(0x06054b50);
  end.writeUInt16LE(directory.length / 2, 10);
  end.writeUInt32LE(Buffer.concat(directory).length, 12);
  end.writeUInt32LE(Buffer.concat(bodies).length, 16);
  return Buffer.concat([...bodies, ...directory, end]);
}

/** A PDF with the given lines on each page. */
export const pdfOf = (...pages: string[][]) => annotatedPdfOf([], ...pages);

export function annotatedPdfOf(annotations: string[], ...pages: string[][]) {
  const annots = annotations.map((_, at) => `${3 + 2 * pages.length + at} 0 R`).join(" ");
  const font = "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>";
  const objects = [
    "<</Type/Catalog/Pages 2 0 R>>",
    `<</Type/Pages/Count ${pages.length}/Kids[${pages.map((_, page) => `${3 + 2 * page} 0 R`).join(" ")}]>>`,
    ...pages.flatMap((lines, page) => {
      const stream = `BT /F 12 Tf 14 TL 72 720 Td ${lines.map((line) => `(${line}) Tj T*`).join(" ")} ET`;
      return [
        `<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]${font}/Annots[${annots}]/Contents ${4 + 2 * page} 0 R>>`,
        `<</Length ${stream.length}>>\nstream\n${stream}\nendstream`,
      ];
    }),
    ...annotations.map((entries) => `<</Type/Annot${entries}>>`),
  ];
  return `%PDF-1.4\n${objects.map((body, at) => `${at + 1} 0 obj\n${body}\nendobj\n`).join("")}trailer\n<</Root 1 0 R>>\n%%EOF`;
}
