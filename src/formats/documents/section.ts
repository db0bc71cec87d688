import { IMPORT_LIMITS } from "../limits.ts";

export interface DocumentSection {
  /** Its heading after those above it, as in "Leave > Carrying over". */
  readonly heading?: string;
  readonly page?: number;
  readonly line?: number;
  readonly text: string;
}

const HEADING_CHARACTERS = 200;

/** Collects a document's text under its headings. */
export class Outline {
  readonly #sections: DocumentSection[] = [];
  #path: { readonly level: number; readonly title: string }[] = [];
  #title = "";
  #body = "";
  #line: number | undefined;

  heading(level: number, title: string, line?: number): void {
    // A heading with only subsections is kept in their paths. One with nothing under it becomes a section of its own.
    this.#close(level <= (this.#path.at(-1)?.level ?? 0));
    this.#path = [...this.#path.filter((above) => above.level < level), { level, title }];
    [this.#title, this.#line] = [title, line];
  }

  write(text: string): void {
    this.#body += text;
  }

  finish(): DocumentSection[] {
    this.#close(true);
    return this.#sections;
  }

  #close(keepBare: boolean): void {
    const body = this.#body.trim();
    this.#body = "";
    if (body === "" && !(keepBare && this.#title)) return;
    const heading = this.#path.map(({ title }) => title.slice(0, HEADING_CHARACTERS)).join(" > ");
    this.#sections.push({ heading: heading || undefined, line: this.#line, text: `${this.#title}\n\n${body}` });
  }
}

/** Cuts a long text at the last paragraph, line, sentence or word that fits. */
export function* partsOf(text: string): Generator<string> {
  const size = IMPORT_LIMITS.sectionCharacters;
  let from = 0;
  while (text.length - from > size) {
    const window = text.slice(from, from + size);
    const gap = ["\n\n", "\n", ". ", "。", " "].map((mark) => window.lastIndexOf(mark)).find((at) => at > size / 2);
    const length = gap === undefined ? size - Number(/[\ud800-\udbff]$/.test(window)) : gap + 1;
    yield window.slice(0, length);
    from += length;
  }
  yield text.slice(from);
}
