import { type Metadata, RULE_REF } from "../../domain/message.ts";
import { type ReadEvent, skipped } from "../events.ts";
import type { InputFile } from "../input/files.ts";
import { wholeText } from "../input/lines.ts";
import { clean } from "../turns/clean.ts";
import { refDigest } from "../turns/refs.ts";
import { rulesOf } from "./rules.ts";
import { type DocumentSection, partsOf } from "./section.ts";

export type Document =
  | { readonly format: "pdf"; readonly bytes: AsyncIterable<Uint8Array> }
  | { readonly format: "markdown" | "text" | "html"; readonly text: AsyncIterable<string>; readonly asRules?: true };

/** One message for each section or page. Its ref lasts for as long as its origin, heading or page, and text do. */
export async function* readDocument(input: InputFile, document: Document): AsyncGenerator<ReadEvent> {
  const sections = await sectionsOf(document, input.name);
  yield { type: "format", format: document.format, file: input.name };
  const origin = input.origin ?? input.name;
  const refs = new Set<string>();
  const asRules = "asRules" in document;
  for (const section of sections) {
    const { heading, page, line, text } = section;
    const place = page ? ` page ${page}` : line ? ` line ${line}` : heading ? `, ${heading}` : "";
    const where = input.name + place;
    const metadata: Metadata = page ? { page } : heading ? { heading: clean(heading) } : {};
    if (page && text.trim() === "") yield skipped(where, "no text; if the page is a scan, run it through OCR first");
    for (const part of (asRules ? rulesOf(section, sections) : [text]).flatMap((one) => [...partsOf(clean(one))])) {
      const content = part.trim();
      const ref = asRules
        ? RULE_REF + refDigest(origin, content)
        : `doc#${refDigest(origin, JSON.stringify(metadata), content)}`;
      if (content === "") continue;
      if (refs.has(ref)) yield skipped(where, "repeats an earlier passage");
      else
        yield {
          type: "message",
          where,
          message: { role: asRules ? "user" : "document", content, origin, metadata, ref },
        };
      refs.add(ref);
    }
  }
  // Two nameless streams are not versions of one document.
  if (input.origin !== undefined && refs.size > 0) yield { type: "document", origin, refs: [...refs] };
}

async function sectionsOf(document: Document, name: string): Promise<readonly DocumentSection[]> {
  if (document.format === "pdf") return (await import("./pdf.ts")).pagesOf(document.bytes, name);
  const text = await wholeText(document.text, name);
  if (document.format === "html") return (await import("./html.ts")).htmlSections(text, name);
  const { markdownSections, textSections } = await import("./markdown.ts");
  return document.format === "markdown" ? markdownSections(text, name) : textSections(text);
}
