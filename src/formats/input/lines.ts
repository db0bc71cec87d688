import { unreadable } from "../events.ts";
import { IMPORT_LIMITS } from "../limits.ts";
import { peek } from "./bytes.ts";
import { extensionOf } from "./files.ts";

const OPENING_FENCE = /^\s*```(?:jsonl?|ndjson|[ct]sv|te?xt)? *\n/i;
const TAIL = 100;

/** The lines of each chunk together, since awaiting every line is slow. Only "\n" ends one: U+2028 is text. */
export async function* linesOf(chunks: AsyncIterable<string>, name: string): AsyncGenerator<string[]> {
  let partial = "";
  for await (const chunk of chunks) {
    const lines = chunk.split("\n");
    lines[0] = partial + lines[0];
    partial = lines.pop() ?? "";
    if (partial.length > IMPORT_LIMITS.recordCharacters) {
      throw unreadable(name, `a line is over ${IMPORT_LIMITS.recordCharacters} characters long. Split it.`);
    }
    yield lines;
  }
  yield [partial];
}

export async function wholeText(chunks: AsyncIterable<string>, name: string): Promise<string> {
  let text = "";
  for await (const chunk of chunks) {
    text += chunk;
    if (text.length > IMPORT_LIMITS.documentCharacters) {
      throw unreadable(name, `the document is over ${IMPORT_LIMITS.documentCharacters} characters long. Split it.`);
    }
  }
  return text;
}

/** Drops the code fence around data that was copied from a chat or a README. Line numbers stay as they were. */
export async function* withoutFence(chunks: AsyncIterable<string>, name: string): AsyncGenerator<string> {
  const { head, all } = await peek(chunks, TAIL);
  const fence = OPENING_FENCE.exec(head.join(""))?.[0];
  if (fence === undefined || /^(?:md|mdx|markdown)$/.test(extensionOf(name))) return yield* all;
  yield fence.replace(/[^\n]/g, "");
  let [toDrop, tail] = [fence.length, ""];
  for await (const chunk of all) {
    const text = tail + chunk.slice(toDrop);
    toDrop = Math.max(0, toDrop - chunk.length);
    yield text.slice(0, -TAIL);
    tail = text.slice(-TAIL);
  }
  yield tail.replace(/\n```\s*$/, "\n");
}
