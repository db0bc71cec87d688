import { readFile, stat } from "node:fs/promises";
import type { Document } from "yaml";
import { MemvouchError, messageOf } from "../domain/errors.ts";
import { checkPolicy, type Policy, parsePolicy } from "../domain/policy.ts";
import { isPolicyName, POLICY_NAMES, READY_POLICIES } from "../domain/ready-policies.ts";

type Yaml = typeof import("yaml");

const MOST_BYTES = 1_000_000;

/**
 * Reads a policy from YAML or JSON, or gives the ready one of that name if no file has it. Each problem is reported as
 * `file:line:column: what is wrong`.
 */
export async function loadPolicy(path: string): Promise<Policy> {
  if (isPolicyName(path) && !(await stat(path).catch(() => undefined))?.isFile())
    return parsePolicy(READY_POLICIES[path]);
  const [text, yaml] = await Promise.all([readText(path), import("yaml")]);
  const lineCounter = new yaml.LineCounter();
  const invalid = (problems: readonly { offset: number; message: string }[]): MemvouchError => {
    const lines = problems.slice(0, 10).map(({ offset, message }) => {
      const { line, col } = lineCounter.linePos(offset);
      return `${path}:${line}:${col}: ${message}`;
    });
    return new MemvouchError("INVALID_POLICY", `The policy is not valid.\n${lines.join("\n")}`);
  };

  const document = yaml.parseDocument(text, { lineCounter, prettyErrors: false, merge: true });
  const [fault] = [...document.errors, ...document.warnings];
  if (fault) throw invalid([{ offset: fault.pos[0], message: fault.message }]);
  // Decisions are recorded under the version, so a file that was cut short must not pass for the default.
  const version = document.get("version", true);
  if (!yaml.isScalar(version)) throw invalid([{ offset: 0, message: 'it needs a version, such as version: "1"' }]);
  // As a number, version 1.10 would be version 1.1.
  if (typeof version.value === "number") version.value = version.source;

  let input: unknown;
  try {
    input = document.toJS();
  } catch (error) {
    throw invalid([{ offset: 0, message: messageOf(error) }]);
  }
  const checked = checkPolicy(input);
  if (!Array.isArray(checked)) return checked;
  throw invalid(checked.map(({ path, message }) => ({ offset: offsetOf(yaml, document, path), message })));
}

async function readText(path: string): Promise<string> {
  try {
    if ((await stat(path)).size > MOST_BYTES) throw new Error(`it is over ${MOST_BYTES} bytes`);
    const bytes = await readFile(path);
    const encoding = bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8";
    return new TextDecoder(encoding, { fatal: true }).decode(bytes).replace(/\r\n?/g, "\n");
  } catch (cause) {
    const message = `Cannot read the policy ${path}: ${messageOf(cause)}. Give the path of a YAML or JSON file in UTF-8, or one of the names ${POLICY_NAMES.join(", ")}.`;
    throw new MemvouchError("UNREADABLE_FILE", message, { cause });
  }
}

/** Where the deepest part of the path that exists is written. */
function offsetOf(yaml: Yaml, document: Document, path: readonly PropertyKey[]): number {
  let node: unknown = document.contents;
  let offset = 0;
  for (const step of path) {
    const pair = yaml.isMap(node) ? node.items.find(({ key }) => String(key) === String(step)) : undefined;
    node = yaml.isSeq(node) ? node.items[Number(step)] : pair?.value;
    const written = pair?.key ?? node;
    if (yaml.isNode(written) && written.range) offset = written.range[0];
  }
  return offset;
}
