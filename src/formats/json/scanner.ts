import { IMPORT_LIMITS } from "../limits.ts";

/** The text of one value, not yet parsed, or what is wrong with it. */
export type Slice = { readonly line: number; readonly item?: number } & (
  | { readonly text: string; readonly /** Its object, up to the list that it is in. */ opening?: string }
  | { readonly problem: string; readonly isFatal?: boolean }
);

const [NEWLINE, QUOTE, COMMA, BACKSLASH] = [10, 34, 44, 92];
const [OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = [91, 93, 123, 125];
const CUT_SHORT = "the JSON is cut short or has an unclosed bracket. Export it again.";

/**
 * Cuts a stream of JSON into records, for JSON.parse: each top-level object, and each item of a top-level list.
 * That covers JSON Lines too, where it picks up again after a broken line.
 */
export class Scanner {
  readonly #limit: number;
  #slices: Slice[] = [];
  #line = 1;
  #previous = NEWLINE;
  /** How many items of the list around the records have begun. Missing outside a list. */
  #items: number | undefined;
  #opening: string | undefined;
  #state: "between" | "record" | "other" = "between";
  #text = "";
  #startLine = 1;
  #depth = 0;
  #inString = false;
  #isEscaped = false;
  #problem: string | undefined;
  /** Where in the record the open list that is directly inside it begins. */
  #innerList: { readonly offset: number; readonly line: number } | undefined;
  #hadOneLiner = false;

  constructor(limit: number = IMPORT_LIMITS.recordCharacters) {
    this.#limit = limit;
  }

  push(chunk: string): Slice[] {
    this.#scan(chunk);
    return this.#slices.splice(0);
  }

  end(): Slice[] {
    if (this.#state === "other") this.#finishOther();
    if (this.#state === "record" || this.#items !== undefined) {
      const isLastLine = this.#items === undefined && this.#hadOneLiner && this.#line - this.#startLine <= 1;
      this.#slices.push({
        line: this.#startLine,
        problem: isLastLine ? "not valid JSON" : CUT_SHORT,
        isFatal: !isLastLine,
      });
    }
    return this.#slices.splice(0);
  }

  #scan(chunk: string): void {
    for (let at = 0; at < chunk.length; ) {
      if (this.#state === "record") at = this.#scanRecord(chunk, at);
      else if (this.#state === "other") at = this.#scanOther(chunk, at);
      else if (this.#passBetween(chunk.charCodeAt(at))) at += 1;
    }
    if (this.#state === "record" && this.#text.length > this.#limit) this.#overflow();
  }

  /** Says whether the character is used up. */
  #passBetween(code: number): boolean {
    if (code === NEWLINE) this.#line += 1;
    if (code <= 32 || code === COMMA) return true;
    if (code === OPEN_LIST && this.#items === undefined) this.#items = 0;
    else if (code === CLOSE_LIST && this.#items !== undefined) this.#closeList();
    else {
      const isRecord = code === OPEN_OBJECT || code === OPEN_LIST || (code === QUOTE && this.#items !== undefined);
      this.#begin(isRecord ? "record" : "other");
      return false;
    }
    return true;
  }

  #begin(state: "record" | "other"): void {
    this.#state = state;
    this.#startLine = this.#line;
    this.#text = "";
    this.#depth = this.#previous = 0;
    this.#inString = this.#isEscaped = false;
    this.#problem = this.#innerList = undefined;
  }

  #scanRecord(chunk: string, from: number): number {
    for (let at = from; at < chunk.length; at++) {
      const code = chunk.charCodeAt(at);
      if (code === NEWLINE) {
        if (this.#inString) return this.#breakOff(at);
        this.#line += 1;
      } else if (this.#inString) {
        if (this.#isEscaped) this.#isEscaped = false;
        else if (code === BACKSLASH) this.#isEscaped = true;
        else if (code === QUOTE) this.#inString = false;
      } else if (code === QUOTE) this.#inString = true;
      else if (code === OPEN_OBJECT || code === OPEN_LIST) {
        if (code === OPEN_OBJECT && this.#startsNextLine()) return this.#breakOff(at);
        if (++this.#depth === 2 && code === OPEN_LIST) {
          this.#innerList = { offset: this.#text.length + at - from, line: this.#line };
        }
        if (this.#depth > IMPORT_LIMITS.jsonDepth) this.#problem = `nested over ${IMPORT_LIMITS.jsonDepth} deep`;
      } else if ((code === CLOSE_OBJECT || code === CLOSE_LIST) && --this.#depth === 1) this.#innerList = undefined;
      this.#previous = code;
      if (this.#depth === 0 && !this.#inString) {
        this.#hadOneLiner = this.#line === this.#startLine;
        this.#emit(this.#problem ? { problem: this.#problem } : { text: this.#text + chunk.slice(from, at + 1) });
        return at + 1;
      }
    }
    if (!this.#problem) this.#text += chunk.slice(from);
    return chunk.length;
  }

  /** Whether an object in the first column is the next line of JSON Lines, and not a part of this record. */
  #startsNextLine(): boolean {
    if (this.#previous !== NEWLINE || this.#items !== undefined) return false;
    return this.#hadOneLiner || (this.#line === this.#startLine + 1 && this.#innerList === undefined);
  }

  #breakOff(at: number): number {
    const isFatal =
      this.#inString && (this.#items !== undefined || (this.#line > this.#startLine && !this.#hadOneLiner));
    if (isFatal) this.#startLine = this.#line;
    this.#emit({
      problem: isFatal ? "a JSON string is not closed on its line. Fix its quotes." : "not valid JSON",
      isFatal,
    });
    return at;
  }

  /** Comments, bare numbers and stray text run to the end of the line, or of the item. */
  #scanOther(chunk: string, from: number): number {
    for (let at = from; at < chunk.length; at++) {
      const code = chunk.charCodeAt(at);
      const endsItem = this.#items !== undefined && (code === COMMA || code === CLOSE_LIST) && this.#text !== "//";
      if (code === NEWLINE || endsItem) {
        this.#finishOther();
        return at;
      }
      if (this.#text.length < 2) this.#text += chunk[at];
    }
    return chunk.length;
  }

  #finishOther(): void {
    if (/^(?:\/\/|#)/.test(this.#text)) this.#state = "between";
    else this.#emit({ problem: this.#items === undefined ? "not valid JSON" : "not a message" });
  }

  #emit(content: { text: string } | { problem: string; isFatal?: boolean }): void {
    if (this.#items !== undefined) this.#items += 1;
    this.#slices.push({ line: this.#startLine, item: this.#items, opening: this.#opening, ...content });
    this.#state = "between";
    this.#text = "";
  }

  /** An object that is too large because of one long list is scanned again, as that list. */
  #overflow(): void {
    const [text, list] = [this.#text, this.#innerList];
    this.#text = "";
    if (list === undefined || this.#items !== undefined || this.#problem) {
      this.#problem ??= `over ${this.#limit} characters long`;
      return;
    }
    this.#opening = text.slice(0, list.offset);
    this.#line = list.line;
    this.#state = "between";
    this.#scan(text.slice(list.offset));
  }

  #closeList(): void {
    this.#items = undefined;
    if (this.#opening === undefined) return;
    // What is left of the object around the list becomes a record of its own.
    this.#begin("record");
    [this.#text, this.#depth, this.#opening] = [`${this.#opening}[]`, 1, undefined];
  }
}
