import type { Metadata } from "../../domain/message.ts";
import { type ReadEvent, skipped } from "../events.ts";
import type { Input } from "../input/files.ts";
import { wholeText } from "../input/lines.ts";
import { clean } from "../turns/clean.ts";
import { digestOf } from "../turns/refs.ts";
import { partsOf, type Section } from "./section.ts";

export type Document =
  | { readonly format: "pdf"; readonly bytes: AsyncIterable<Uint8Array> }
  | { readonly format: "markdown" | "text" | "html"; readonly text: AsyncIterable<string> };

/** One message for each section or page. Its ref lasts for as long as its origin, heading or page, and text do. */
export async function* readDocument(input: Input, document: Document): AsyncGenerator<ReadEvent> {
  const sections = await sectionsOf(document, input.name);
  yield { type: "format", format: document.format, file: input.name };
  const origin = input.origin ?? input.name;
  const refs = new Set<string>();
  for (const { heading, page, line, text } of sections) {
    const place = page ? ` page ${page}` : line ? ` line ${line}` : heading ? `, ${heading}` : "";
    const where = input.name + place;
    const metadata: Metadata = page ? { page } : heading ? { heading: clean(heading) } : {};
    if (page && text.trim() === "") yield skipped(where, "no text; if the page is a scan, run it through OCR first");
    for (const part of partsOf(clean(text))) {
      const content = part.trim();
      const ref = `doc#${digestOf(origin, JSON.stringify(metadata), content)}`;
      if (content === "" || refs.has(ref)) continue;
      refs.add(ref);
      yield { type: "message", where, message: { role: "document", content, origin, metadata, ref } };
    }
  }
  // Two nameless streams are not versions of one document.
  if (input.origin !== undefined && refs.size > 0) yield { type: "document", origin, refs: [...refs] };
}

async function sectionsOf(document: Document, name: string): Promise<readonly Section[]> {
  if (document.format === "pdf") return (await import("./pdf.ts")).pagesOf(document.bytes, name);
  const text = await wholeText(document.text, name);
  if (document.format === "html") return (await import("./html.ts")).htmlSections(text, name);
  const { markdownSections, textSections } = await import("./markdown.ts");
  return document.format === "markdown" ? markdownSections(text, name) : textSections(text);
}
