// Held at 1.7: unpdf 1.9 and later need Node 22.
import { getDocumentProxy } from "unpdf";
import { unreadable } from "../events.ts";
import { damaged } from "../input/bytes.ts";
import { IMPORT_LIMITS } from "../limits.ts";
import type { Section } from "./section.ts";

interface Line {
  text: string;
  /** The baseline, upwards from the bottom of the page. */
  readonly y: number;
  readonly height: number;
}

/** Lines further apart than this many times their height belong to different paragraphs. */
const PARAGRAPH_GAP = 1.7;

export async function pagesOf(chunks: AsyncIterable<Uint8Array>, name: string): Promise<Section[]> {
  const bytes = await wholeFile(chunks, name);
  try {
    const pdf = await getDocumentProxy(bytes, { verbosity: 0 });
    try {
      const pages: Section[] = [];
      for (let page = 1; page <= pdf.numPages; page++) {
        const proxy = await pdf.getPage(page);
        const { items } = await proxy.getTextContent();
        pages.push({ page, text: paragraphsOf(linesOf(items.filter((item) => "str" in item))) });
        proxy.cleanup();
      }
      return pages;
    } finally {
      await pdf.loadingTask.destroy();
    }
  } catch (error) {
    if (!(error instanceof Error) || error.name !== "PasswordException") throw damaged(name, "PDF", error);
    throw unreadable(name, "the PDF needs a password. Save a copy without one and import that.", error);
  }
}

async function wholeFile(chunks: AsyncIterable<Uint8Array>, name: string): Promise<Uint8Array> {
  const parts: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    parts.push(chunk);
    size += chunk.length;
    if (size > IMPORT_LIMITS.pdfBytes)
      throw unreadable(name, `the PDF is over ${IMPORT_LIMITS.pdfBytes / 1e6} MB. Split it.`);
  }
  // PDF.js takes over the memory that it is given, so it refuses a Buffer, which may share its own.
  return new Uint8Array(Buffer.concat(parts));
}

function linesOf(items: readonly { str: string; hasEOL: boolean; height: number; transform: number[] }[]): Line[] {
  const lines: Line[] = [];
  let line: Line | undefined;
  for (const { str, hasEOL, height, transform } of items) {
    if (line) line.text += str;
    else if (str.trim() !== "") {
      line = { text: str, y: transform[5] ?? 0, height };
      lines.push(line);
    }
    if (hasEOL) line = undefined;
  }
  return lines;
}

/** A PDF breaks lines wherever the page ends, which would cut sentences in two. */
function paragraphsOf(lines: readonly Line[]): string {
  const parts = lines.map((line, index) => {
    const [text, next] = [line.text.trim(), lines[index + 1]];
    if (!next) return text;
    const isApart = Math.abs(line.y - next.y) > PARAGRAPH_GAP * line.height || Math.abs(line.height - next.height) > 1;
    if (isApart) return `${text}\n\n`;
    if (/^(?:[•▪◦–-]|\d+[.)])\s/.test(next.text)) return `${text}\n`;
    // The hyphen stays, since nothing tells "part-time" from "holi-day".
    return /\p{L}-$/u.test(text) ? text : `${text} `;
  });
  return parts.join("");
}
