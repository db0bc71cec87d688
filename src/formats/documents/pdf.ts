// Held at 1.7: unpdf 1.9 and later need Node 22.
import { getDocumentProxy } from "unpdf";
import { countTokens } from "../../text/tokens/count.ts";
import { unreadable } from "../events.ts";
import { damaged } from "../input/bytes.ts";
import { IMPORT_LIMITS } from "../limits.ts";
import type { DocumentSection } from "./section.ts";

interface Line {
  text: string;
  /** The baseline, upwards from the bottom of the page. */
  readonly y: number;
  readonly height: number;
}

interface TextItem {
  readonly str: string;
  readonly hasEOL: boolean;
  readonly height: number;
  readonly transform: readonly number[];
}

/** A form's field, or a box of text that was typed onto the page, as PDF.js gives it. */
interface Annotation {
  readonly subtype: string;
  readonly annotationFlags: number;
  readonly rect: readonly [left: number, bottom: number, right: number, top: number];
  readonly contentsObj?: { readonly str: string };
  readonly fieldType?: string;
  readonly fieldName?: string;
  readonly alternativeText?: string;
  readonly fieldValue?: string | readonly string[] | null;
  readonly fieldFlags?: number;
  readonly buttonValue?: string;
  readonly exportValue?: string;
  readonly options?: readonly { readonly exportValue: string; readonly displayValue: string }[];
}

/** The bits for "hidden" and "no view" in an annotation's flags, and for "password" in a field's. */
const [UNSEEN, PASSWORD] = [0b100010, 1 << 13];
const BROKEN_WORD = /(\p{L}{1,40})[-\u2010\u00ad]$/u;
/** TeX draws an accent as a character of its own, before its letter. */
const LOOSE_ACCENT = /([¨´˜])([aeiou]|(?<=˜)n)/gi;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}。、，]$/u;
/** Lines further apart than this many times their height belong to different paragraphs. */
const PARAGRAPH_GAP = 1.7;

export async function pagesOf(chunks: AsyncIterable<Uint8Array>, name: string): Promise<DocumentSection[]> {
  const bytes = await wholeFile(chunks, name);
  try {
    const pdf = await getDocumentProxy(bytes, { verbosity: 0 });
    try {
      const pages: Line[][] = [];
      for (let page = 1; page <= pdf.numPages; page++) {
        const proxy = await pdf.getPage(page);
        const { items } = await proxy.getTextContent();
        pages.push(
          linesOf(
            withEntries(
              items.filter((item) => "str" in item),
              await proxy.getAnnotations(),
            ),
          ),
        );
        proxy.cleanup();
      }
      mendWords(pages.flat());
      return pages.map((lines, index) => ({ page: index + 1, text: paragraphsOf(lines) }));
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

/** Puts what was filled in after the text to its left, or else under its field's name at the end of the page. */
function withEntries(items: TextItem[], annotations: readonly Annotation[]): TextItem[] {
  for (const annotation of annotations) {
    const entry = entryOf(annotation);
    if (entry === "") continue;
    const [left, bottom, , top] = annotation.rect;
    const isBefore = ({ str, transform: [, , , , x = 0, y = 0] }: TextItem): boolean =>
      annotation.fieldType !== "Btn" && str.trim() !== "" && x < left && y >= bottom - 3 && y < top;
    const index = items.findLastIndex(isBefore);
    const [label, name] = [items[index], annotation.alternativeText || annotation.fieldName];
    if (label) items[index] = { ...label, str: `${label.str.replace(/[\s_]+$/, "")} ${entry} ` };
    else {
      const placed = { hasEOL: true, height: 0, transform: [1, 0, 0, 1, left, -items.length] };
      items.push({ ...placed, str: "" }, { ...placed, str: name ? `${name}: ${entry}` : entry });
    }
  }
  return items;
}

function entryOf(annotation: Annotation): string {
  const {
    subtype,
    annotationFlags,
    fieldFlags = 0,
    fieldType,
    fieldValue,
    buttonValue,
    exportValue,
    options,
  } = annotation;
  if (annotationFlags & UNSEEN || fieldFlags & PASSWORD) return "";
  if (subtype === "FreeText") return annotation.contentsObj?.str.trim() ?? "";
  // Every button of a group has the group's value, and only the chosen one shows it.
  if (fieldType === "Btn" && (fieldValue === "Off" || fieldValue !== (buttonValue ?? exportValue))) return "";
  const shown = (value: string): string => options?.find((one) => one.exportValue === value)?.displayValue ?? value;
  return [fieldValue ?? []].flat().map(shown).join(", ").trim();
}

/** Moves the end of a word that a hyphen broke back to its start, across columns and pages too. */
function mendWords(lines: readonly Line[]): void {
  for (const [index, line] of lines.entries()) {
    const [text, next] = [line.text.trimEnd(), lines[index + 1]];
    const start = BROKEN_WORD.exec(text)?.[1];
    const [rest, end] = /^\s*(\p{L}+)\S*/u.exec(next?.text ?? "") ?? [];
    if (!next || !start || !rest || !end) continue;
    // A heading or a footer is never the second half of a hyphenated word.
    if (/^\p{Lu}\p{Ll}/u.test(end) && isApart(line, next)) continue;
    line.text = `${text.slice(0, -1)}${isCompound(start, end) ? "-" : ""}${rest.trim()}`;
    next.text = next.text.slice(rest.length);
  }
}

/** Tells "part-time" from "holi-day". The tokenizer's vocabulary serves as a list of common words in many languages. */
function isCompound(start: string, end: string): boolean {
  if (start.length === 1 || (/^\p{Lu}/u.test(end) && /\p{Ll}$/u.test(start))) return true;
  const isWord = (word: string): boolean => countTokens(` ${word.toLowerCase()}`) === 1;
  return !isWord(start + end) && isWord(start) && isWord(end) && Math.min(start.length, end.length) > 3;
}

function linesOf(items: readonly TextItem[]): Line[] {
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

function isApart(line: Line, next: Line): boolean {
  return Math.abs(line.y - next.y) > PARAGRAPH_GAP * line.height || Math.abs(line.height - next.height) > 1;
}

/** A PDF breaks lines wherever the page ends, which would cut sentences in two. */
function paragraphsOf(lines: readonly Line[]): string {
  const parts = lines.map((line, index) => {
    const [text, next] = [line.text.trim(), lines[index + 1]];
    if (!next) return text;
    if (isApart(line, next)) return `${text}\n\n`;
    if (/^(?:[•▪◦–-]|\d+[.)])\s/.test(next.text)) return `${text}\n`;
    return text === "" || UNSPACED.test(text) ? text : `${text} `;
  });
  return parts
    .join("")
    .replace(LOOSE_ACCENT, (_, accent: string, letter: string) => letter + accent.normalize("NFKD").trim());
}
