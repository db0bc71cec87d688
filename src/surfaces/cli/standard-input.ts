import { MemvouchError } from "../../domain/errors.ts";
import { LIMITS } from "../../domain/limits.ts";

/** No character takes more bytes than this for each of its UTF-16 units. */
const BYTES_PER_UNIT = 3;

/** Text that was piped in, without its last line break. */
export async function readStandardInput(
  what: string,
  mostBytes = LIMITS.messageCharacters * BYTES_PER_UNIT,
): Promise<string> {
  if (process.stdin.isTTY) throw new MemvouchError("INVALID_INPUT", `Give the ${what} as an argument, or pipe it in.`);
  const pieces: Buffer[] = [];
  let size = 0;
  for await (const piece of process.stdin as AsyncIterable<Buffer>) {
    pieces.push(piece);
    size += piece.length;
    if (size > mostBytes) {
      throw new MemvouchError(
        "LIMIT_EXCEEDED",
        `The ${what} on standard input is too long for one message. Use import.`,
      );
    }
  }
  const bytes = Buffer.concat(pieces);
  // Windows PowerShell redirects as UTF-16.
  const encoding = bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes).replace(/\r?\n$/, "");
  } catch (cause) {
    throw new MemvouchError("INVALID_INPUT", "Standard input is not UTF-8 text. Convert it, or use import.", { cause });
  }
}
