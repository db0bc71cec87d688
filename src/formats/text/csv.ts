import { pipeline } from "node:stream/promises";
import { MemvouchError } from "../../domain/errors.ts";
import { quoted, skipped, unreadable } from "../events.ts";
import { IMPORT_LIMITS } from "../limits.ts";
import type { ReadSettings } from "../options.ts";
import { Fields, plainKey } from "../turns/fields.ts";
import { isExchange, isMessage, KEYS, turnsOf } from "../turns/record.ts";
import type { Found } from "../turns/turn.ts";

export interface Header {
  readonly delimiter: string;
  readonly columns: readonly string[];
  /** Counted from 1. */
  readonly line: number;
  /** Where the text after it begins. */
  readonly end: number;
  /** Whether it has a column for who spoke, as well as one for what they said. */
  readonly isComplete: boolean;
}

const DELIMITERS = [",", ";", "\t", "|"];
const LINES_TO_TRY = 30;

/** Finds the row that names the columns, below any title rows, and with it the delimiter. */
export function findHeader(head: string): Header | undefined {
  let end = 0;
  let partial: Header | undefined;
  for (const [index, text] of head.split("\n", LINES_TO_TRY).entries()) {
    end += text.length + 1;
    for (const delimiter of DELIMITERS) {
      const columns = text.split(delimiter, 1000).map(plainKey);
      const fields = new Fields(Object.fromEntries(columns.map((column) => [column, ""])));
      const isComplete = isMessage(fields) || isExchange(fields) || (fields.has(KEYS.text) && fields.has(["type"]));
      const header = { delimiter, columns, line: index + 1, end, isComplete };
      if (isComplete) return header;
      if (fields.has(KEYS.text)) partial ??= header;
    }
  }
  return partial;
}

export async function* readCsv(
  text: AsyncIterable<string>,
  head: string,
  name: string,
  settings: ReadSettings,
): AsyncGenerator<Found> {
  const header = findHeader(head);
  if (!header) {
    const first = quoted(head.trimStart().split("\n", 1)[0] ?? "");
    throw unreadable(
      name,
      `no row names a column of text (the first is ${first}). Add a header such as role,content,at.`,
    );
  }
  if (!header.isComplete && settings.user === undefined) {
    const remedy = "Add a role or speaker column, or pass --user if every row is the user's own words.";
    throw unreadable(`${name} line ${header.line}`, `no column says who spoke. ${remedy}`);
  }
  yield { type: "format", format: "csv", file: name };
  const { columns } = header;
  for await (const { cells, where } of rowsOf(text, header, name)) {
    if (cells.every((cell) => cell === "")) continue;
    // Joined files repeat their header.
    if (cells.every((cell, index) => cell.length < 100 && plainKey(cell) === columns[index])) continue;
    if (cells.slice(columns.findLastIndex(Boolean) + 1).some(Boolean) && cells.length > columns.length) {
      yield skipped(where, whyTooManyCells(cells, header));
      continue;
    }
    const row = Object.fromEntries(columns.map((column, index) => [column, cellValue(column, cells[index] ?? "")]));
    for (const found of turnsOf(new Fields(row), where, {}, settings.user)) yield found;
  }
}

/** A quote that is left open runs on to the next quote, and takes the rows between with it. */
function whyTooManyCells(cells: readonly string[], { delimiter }: Header): string {
  const lines = linesIn(cells);
  const remedy = `put text that holds ${quoted(delimiter)} in quotes`;
  return lines > 1
    ? `${lines} lines make one row, with more cells than the header has; close any quote that is left open, and ${remedy}`
    : `more cells than the header has; ${remedy}`;
}

function linesIn(cells: readonly string[]): number {
  return cells.join("").split("\n").length;
}

function cellValue(column: string, cell: string): unknown {
  if (column !== "metadata" || cell === "") return cell;
  try {
    return JSON.parse(cell);
  } catch {
    return { metadata: cell };
  }
}

async function* rowsOf(
  text: AsyncIterable<string>,
  header: Header,
  name: string,
): AsyncGenerator<{ readonly cells: readonly string[]; readonly where: string }> {
  const { parse } = await import("csv-parse");
  const parser = parse({
    delimiter: header.delimiter,
    record_delimiter: "\n",
    relax_column_count: true,
    relax_quotes: true,
    // A tab counts as padding, so trimming would swallow empty cells.
    ltrim: header.delimiter !== "\t",
    max_record_size: IMPORT_LIMITS.recordCharacters,
  });
  // A failure on either side destroys the parser, and so reaches the loop below.
  pipeline(after(header.end, text), parser).catch(() => {});
  let line = header.line + 1;
  try {
    for await (const cells of parser as AsyncIterable<string[]>) {
      yield { cells: cells.map((cell) => cell.trim()), where: `${name} line ${line}` };
      line += linesIn(cells);
    }
  } catch (error) {
    if (error instanceof MemvouchError) throw error;
    const remedy = 'Close the quote, and write a quote inside a cell as "".';
    throw unreadable(
      `${name} line ${line}`,
      `a quoted cell that starts here or below is never closed. ${remedy}`,
      error,
    );
  }
}

async function* after(offset: number, chunks: AsyncIterable<string>): AsyncGenerator<string> {
  let left = offset;
  for await (const chunk of chunks) {
    if (chunk.length > left) yield chunk.slice(left);
    left = Math.max(0, left - chunk.length);
  }
}
