import type { MemoryUsage } from "../../domain/audit.ts";
import type { SealedEntry } from "../../domain/entry.ts";
import { MemvouchError, messageOf } from "../../domain/errors.ts";
import { parseInput } from "../../domain/input.ts";
import type { PairVerdict } from "../../domain/revision.ts";
import type { Scope } from "../../domain/scope.ts";
import { ChainCheck } from "../../ledger/chain-check.ts";
import { pace } from "../../util/pace.ts";
import { EXPORT_VERSION, headerSchema, lineSchema, PAYLOAD_SCHEMAS } from "./export-format.ts";

export interface ExportedScope {
  readonly scope: Scope;
  readonly entries: SealedEntry[];
  /** By the id of the memory that holds them. */
  readonly verdicts: Map<string, PairVerdict[]>;
  readonly usage: MemoryUsage[];
}

function unreadable(problem: string): MemvouchError {
  return new MemvouchError(
    "UNREADABLE_FILE",
    `The export cannot be imported whole: ${problem} Export it again; subjects that were complete before this are kept.`,
  );
}

/** Yields each scope of an export once all of it has been read and its chain holds, so none is ever half imported. */
export async function* readExport(lines: AsyncIterable<unknown> | Iterable<unknown>): AsyncGenerator<ExportedScope> {
  if (typeof lines === "string") throw notLines();
  let current: ExportedScope | undefined;
  let number = 0;
  for await (const given of lines) {
    number += 1;
    await pace();
    const value = typeof given === "string" ? parseLine(given, number) : given;
    if (number === 1) {
      checkHeader(value);
      continue;
    }
    const parse: typeof parseInput = (schema, input, what) => {
      try {
        return parseInput(schema, input, what);
      } catch (error) {
        throw unreadable(messageOf(error));
      }
    };
    const line = parse(lineSchema, value, `line ${number}`);
    if (line.line === "scope" || line.line === "end") {
      if (current) yield checked(current);
      if (line.line === "end") return;
      const { key, tenant, subject } = line;

      current = { scope: { key, tenant, subject }, entries: [], verdicts: new Map(), usage: [] };
    } else if (!current) throw unreadable(`line ${number} comes before any scope.`);
    else if (line.line === "verdicts") current.verdicts.set(line.memory, line.verdicts);
    else if (line.line === "usage") current.usage.push({ memory: line.memory, uses: line.uses, usedAt: line.usedAt });
    else {
      const { line: _line, payload, ...entry } = line;
      if (payload !== undefined) parse(PAYLOAD_SCHEMAS[entry.type], payload, `line ${number}: payload`);
      current.entries.push({ ...entry, payload: JSON.stringify(payload) });
    }
  }
  throw unreadable(`it is cut off after line ${number}.`);
}

function notLines(): MemvouchError {
  return new MemvouchError(
    "INVALID_INPUT",
    "restore takes an export's lines, as text or parsed, and not a path or bytes. Pass a file's readLines().",
  );
}

function parseLine(text: string, number: number): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw unreadable(`line ${number} is not JSON.`);
  }
}

function checkHeader(value: unknown): void {
  if (value instanceof Uint8Array) throw notLines();
  const { data: header } = headerSchema.safeParse(value);
  if (!header) throw unreadable("it does not start with the header of a memvouch export.");
  if (header.version <= EXPORT_VERSION) return;
  const message = `The export is in format ${header.version}, and this memvouch reads up to ${EXPORT_VERSION}. Upgrade memvouch to import it.`;
  throw new MemvouchError("STORE_NEWER", message);
}

function checked(exported: ExportedScope): ExportedScope {
  const check = new ChainCheck(exported.scope);
  for (const entry of exported.entries) check.add(entry);
  const [fault] = check.finish(exported.entries.at(-1) ?? { seq: 0, hash: "" });
  if (fault)
    throw unreadable(
      `at entry ${fault.seq} of ${JSON.stringify(exported.scope.subject ?? "an erased subject")}, ${fault.problem}.`,
    );
  return exported;
}
