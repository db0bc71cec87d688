import { type ParsedTokenInfo, Tokenizer, TokenParser, TokenType } from "@streamparser/json";
import { messageOf } from "../../domain/errors.ts";
import { isRecord } from "../../util/reply-json.ts";
import { type Skipped, skipped, unreadable } from "../events.ts";
import { IMPORT_LIMITS } from "../limits.ts";

export interface JsonRecord {
  readonly type: "json";
  readonly value: unknown;
  readonly where: string;
  /** Set if it is a part of an object that was too large to read whole. */
  readonly isPart: boolean;
}

const { LEFT_BRACE, LEFT_BRACKET, RIGHT_BRACE, RIGHT_BRACKET, COMMA, COLON } = TokenType;
const NEWLINE = 10;
/** Comments are looked for only in lines up to this length. A longer one was not written by hand. */
const SHORT_LINE = 2000;
const STRING_OR_COMMENT = /("[^"\\]*(?:\\.[^"\\]*)*"?)|\/\/.*|^\s*#.*/g;

/** The records of JSON or JSON Lines, a chunk's worth at a time: each top-level value, or each item of a top-level list. */
export async function* recordsOf(
  chunks: AsyncIterable<string>,
  name: string,
  limit: number = IMPORT_LIMITS.recordCharacters,
): AsyncGenerator<(JsonRecord | Skipped)[]> {
  const records = new Records(name, limit);
  let [rest, startsLine] = ["", true];
  for await (const chunk of chunks) {
    const lines = (rest + chunk).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) {
      records.write(`${line}\n`, startsLine);
      startsLine = true;
    }
    if (rest.length > SHORT_LINE) {
      // A word, and the two halves of a character, have to stay together.
      const end = rest.length - (/(?:[a-z]+|[\ud800-\udbff])$/i.exec(rest.slice(-8))?.[0].length ?? 0);
      records.write(rest.slice(0, end), startsLine);
      [rest, startsLine] = [rest.slice(end), false];
    }
    yield records.found.splice(0);
  }
  records.write(`${rest}\n`, startsLine);
  records.end();
  yield records.found;
}

/** Gives each record a parser of its own, so that a broken line of JSON Lines costs that line alone. */
class Records {
  readonly found: (JsonRecord | Skipped)[] = [];
  readonly #name: string;
  readonly #limit: number;
  #tokenizer = this.#newTokenizer();
  #line = 1;
  #isLineBroken = false;
  /** Whether the last record stood on one line, as those of JSON Lines do. */
  #wasOneLine = false;
  /** How many items of the top-level list have begun. Missing outside one. */
  #items: number | undefined;
  #open: OpenRecord | undefined;

  constructor(name: string, limit: number) {
    this.#name = name;
    this.#limit = limit;
  }

  write(text: string, startsLine: boolean): void {
    if (startsLine && text.startsWith("{") && this.#isLineOfItsOwn(1)) this.#dropLine();
    const mayHaveComment = startsLine && text.length <= SHORT_LINE && /\/\/|#/.test(text);
    // A raw tab is white space between values, and a common mistake inside a string.
    const plain = (mayHaveComment ? text.replace(STRING_OR_COMMENT, "$1") : text).replaceAll("\t", " ");
    for (let rest: Buffer | undefined = Buffer.from(plain); rest && !this.#isLineBroken; ) rest = this.#feed(rest);
    if (this.#open) this.#open.size += text.length;
    if (this.#open && this.#open.size > 2 * this.#limit) this.#open.fail(`over ${2 * this.#limit} characters long`);
    if (text.endsWith("\n")) [this.#line, this.#isLineBroken] = [this.#line + 1, false];
  }

  end(): void {
    if (this.#wasOneLine && this.#isLineOfItsOwn(2)) this.#dropLine();
    if (!this.#open && this.#items === undefined) return;
    const where = `${this.#name} line ${this.#open?.line ?? this.#line - 1}`;
    throw unreadable(where, "the JSON is cut short or has an unclosed bracket. Export it again.");
  }

  /** Returns what is left to read after a bad token, which costs at most the record that it is in. */
  #feed(bytes: Buffer): Buffer | undefined {
    try {
      this.#tokenizer.write(bytes);
      return undefined;
    } catch (error) {
      // The parser's own message quotes the file, which may hold secrets, so only the place is taken from it.
      const [, at, inString] = /chunk position "(\d+)".* in state (STRING)?/.exec(messageOf(error)) ?? [];
      const rest = bytes.subarray(Number(at ?? bytes.length));
      const word = inString ? "" : (/^[^"{}[\],\n]*/.exec(rest.toString("latin1", 0, 100))?.[0] ?? "");
      // Python writes these for an empty cell.
      const isNoNumber = this.#open !== undefined && /^(?:NaN|Infinity) *$/.test(word);
      if (!isNoNumber && this.#items === undefined && (this.#open?.line ?? this.#line) === this.#line) {
        this.#dropLine();
        this.#isLineBroken = true;
        return undefined;
      }
      if (at === undefined || (inString && rest[0] === NEWLINE))
        throw unreadable(`${this.#name} line ${this.#line}`, "not valid JSON. Fix its quotes, or export it again.");
      if (!isNoNumber) this.#open?.invalidate(this.#line);
      this.#tokenizer = this.#newTokenizer();
      this.#tokenizer.write(inString ? '"' : "null");
      return rest.subarray(inString ? Number((rest[0] ?? 0) < 0x20) : word.length);
    }
  }

  /** Whether the open record is a line of JSON Lines that ended too soon, at most so many lines ago. */
  #isLineOfItsOwn(lines: number): boolean {
    const open = this.#open;
    if (!open || this.#items !== undefined) return false;
    const awaitsValue = open.last === LEFT_BRACKET || open.last === COMMA || open.last === COLON;
    return this.#wasOneLine || (this.#line - open.line <= lines && !awaitsValue);
  }

  #dropLine(): void {
    this.found.push(skipped(this.#open?.where ?? `${this.#name} line ${this.#line}`, "not valid JSON"));
    [this.#open, this.#tokenizer] = [undefined, this.#newTokenizer()];
  }

  #newTokenizer(): Tokenizer {
    const tokenizer = new Tokenizer();
    tokenizer.onToken = (token) => this.#take(token);
    return tokenizer;
  }

  #take(parsed: ParsedTokenInfo): void {
    const { token } = parsed;
    if (!this.#open) {
      if (token === COMMA) return;
      if (token === (this.#items === undefined ? LEFT_BRACKET : RIGHT_BRACKET)) {
        this.#items = token === LEFT_BRACKET ? 0 : undefined;
        return;
      }
      if (this.#items === undefined && token !== LEFT_BRACE) throw new SyntaxError("Not a record");
      const item = this.#items === undefined ? "" : `, item ${++this.#items}`;
      this.#open = new OpenRecord(`${this.#name} line ${this.#line}${item}`, this.#line, this.#limit, this.found);
    }
    if (this.#open.take(parsed, this.#line))
      [this.#wasOneLine, this.#open] = [this.#open.line === this.#line, undefined];
  }
}

/** Builds one record from its tokens, and hands it over in parts if it grows past the limit. */
class OpenRecord {
  readonly where: string;
  readonly line: number;
  size = 0;
  last: TokenType | undefined;
  readonly #found: (JsonRecord | Skipped)[];
  #parser: TokenParser | undefined = new TokenParser();
  #depth = 0;
  #parts = 0;

  constructor(where: string, line: number, limit: number, found: (JsonRecord | Skipped)[]) {
    [this.where, this.line, this.#found] = [where, line, found];
    (this.#parser as TokenParser).onValue = ({ value, parent, stack }) => {
      if (stack.length === 0) return this.#emit(value);
      if (this.size <= limit || !Array.isArray(parent)) return;
      // It is cut between the items of an outermost list or, if one of those is long too, between its messages.
      const path = [...stack.slice(1).map((level) => level.value), parent];
      const isOutermost = path.find(Array.isArray) === parent;
      if (!isOutermost && (stack.at(-1)?.key !== "messages" || this.size <= 1.5 * limit)) return;
      this.#parts ||= 1;
      this.#emit(structuredClone(path[0]));
      for (const node of path) forgetFinished(node, path);
    };
  }

  /** Says whether that was its last token. */
  take(parsed: ParsedTokenInfo, line: number): boolean {
    const { token } = parsed;
    const closes = token === RIGHT_BRACE || token === RIGHT_BRACKET;
    this.#depth += token === LEFT_BRACE || token === LEFT_BRACKET ? 1 : -Number(closes);
    if (this.#depth > IMPORT_LIMITS.jsonDepth) this.fail(`nested over ${IMPORT_LIMITS.jsonDepth} deep`);
    try {
      // A comma is passed on late, so that one before a closing bracket is forgiven.
      if (this.last === COMMA && !closes) this.#parser?.write({ token: COMMA, value: "," });
      if (token !== COMMA) this.#parser?.write(parsed);
    } catch {
      this.invalidate(line);
    }
    this.last = token;
    return this.#depth <= 0;
  }

  invalidate(line: number): void {
    this.fail(line === this.line ? "not valid JSON" : `not valid JSON (see line ${line})`);
  }

  fail(reason: string): void {
    if (this.#parser) this.#found.push(skipped(this.where, reason));
    this.#parser = undefined;
  }

  #emit(value: unknown): void {
    const where = this.#parts > 0 ? `${this.where}, part ${this.#parts++}` : this.where;
    this.#found.push({ type: "json", value, where, isPart: this.#parts > 0 });
    this.size = 0;
  }
}

/** Empties a node's lists of all but the item that is still being parsed. */
function forgetFinished(node: unknown, path: readonly unknown[]): void {
  for (const list of isRecord(node) ? Object.values(node).filter(Array.isArray) : []) {
    list.splice(0, list.length - Number(path.includes(list.at(-1))));
  }
}
