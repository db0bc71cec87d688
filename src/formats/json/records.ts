import { type Skipped, skipped, unreadable } from "../events.ts";
import { objectOf } from "../turns/fields.ts";
import { Scanner, type Slice } from "./scanner.ts";

export interface JsonRecord {
  readonly type: "json";
  readonly value: unknown;
  readonly where: string;
  /** Set if it stands for one item of an object that was too large to read whole. */
  readonly isPart: boolean;
}

const STRING_OR_SLIP = /("[^"\\]*(?:\\.[^"\\]*)*")|\/\/.*|,(?=\s*[\]}])/g;

/** The records of JSON or JSON Lines, a chunk's worth at a time. A record that does not parse is skipped. */
export async function* recordsOf(
  chunks: AsyncIterable<string>,
  name: string,
  scanner: Scanner = new Scanner(),
): AsyncGenerator<Iterable<JsonRecord | Skipped>> {
  let around: { readonly opening: string; readonly wrap: (item: unknown) => unknown } | undefined;
  function* parseAll(slices: readonly Slice[]): Generator<JsonRecord | Skipped> {
    for (const slice of slices) {
      const where = `${name} line ${slice.line}${slice.item === undefined ? "" : `, item ${slice.item}`}`;
      if ("problem" in slice) {
        if (slice.isFatal) throw unreadable(`${name} line ${slice.line}`, slice.problem);
        yield skipped(where, slice.problem);
        continue;
      }
      const { text, opening } = slice;
      if (opening !== around?.opening) around = opening === undefined ? undefined : { opening, wrap: wrapper(opening) };
      const value = parse(text);
      if (value instanceof Error) yield skipped(where, `not valid JSON${faultIn(text, slice.line, value)}`);
      else yield { type: "json", value: around ? around.wrap(value) : value, where, isPart: around !== undefined };
    }
  }
  for await (const chunk of chunks) yield parseAll(scanner.push(chunk));
  yield parseAll(scanner.end());
}

/** Forgives the slips of a file edited by hand: comments, and a comma before a closing bracket. */
function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    try {
      return JSON.parse(text.replace(STRING_OR_SLIP, "$1"));
    } catch {
      return error;
    }
  }
}

/** The parser's own message quotes the file, which may hold secrets, so only the place is passed on. */
function faultIn(text: string, firstLine: number, error: Error): string {
  const position = /position (\d+)/.exec(error.message)?.[1];
  if (position === undefined || !text.includes("\n")) return "";
  return ` (see line ${firstLine + text.slice(0, Number(position)).split("\n").length - 1})`;
}

/** Puts an item back into its object, as the only one of its list. */
function wrapper(opening: string): (item: unknown) => unknown {
  const marker = "\0list";
  const object = objectOf(parse(`${opening}${JSON.stringify(marker)}}`));
  const key = Object.keys(object).find((candidate) => object[candidate] === marker) ?? "items";
  return (item) => ({ ...object, [key]: [item] });
}
