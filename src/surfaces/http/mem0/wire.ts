// What mem0's clients really send, where that is not what their routes document.
import { isRecord } from "../../../util/reply-json.ts";

const PYTHON_STRING = /'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)"/g;
const PYTHON_ESCAPE = /\\(?:x(\w{2})|u(\w{4})|U(\w{8})|(.))/g;
const CONTROLS: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t" };

/** The conditions that must all hold. The Python client writes `filters` into the query string as a dictionary's repr. */
export function conditionsIn(filters: string): [string, unknown][] | undefined {
  const unescaped = (_: string, x?: string, u?: string, wide?: string, other?: string): string =>
    other === undefined ? String.fromCodePoint(Number(`0x${x ?? u ?? wide}`)) : (CONTROLS[other] ?? other);
  const quoted = (_: string, single?: string, double?: string): string =>
    JSON.stringify((single ?? double ?? "").replace(PYTHON_ESCAPE, unescaped));
  const conditionsOf = (filter: object): [string, unknown][] =>
    Object.entries(filter).flatMap(([key, value]) => (key === "AND" ? value.flatMap(conditionsOf) : [[key, value]]));
  try {
    const filter: unknown = JSON.parse(filters.replace(PYTHON_STRING, quoted));
    return isRecord(filter) ? conditionsOf(filter) : undefined;
  } catch {
    return undefined;
  }
}

/** A message's content may be null, as beside a tool call, or be one part or several. Only text is kept. */
export function withTextOnly(message: unknown): unknown {
  if (!isRecord(message)) return message;
  const parts = [message.content ?? []].flat();
  const isPart = (part: unknown): part is Record<string, unknown> => isRecord(part) && typeof part.type === "string";
  const given = Object.fromEntries(Object.entries(message).filter(([, value]) => value !== null));
  if (!parts.every(isPart)) return given;
  return { ...given, content: parts.flatMap(({ text }) => (typeof text === "string" ? text : [])).join("\n") };
}
