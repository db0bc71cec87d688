import { isUtf8 } from "node:buffer";
import { unreadable } from "../events.ts";

/** Called with nothing at the end, to flush. */
type Decoder = (chunk?: Uint8Array) => string;

/** Bytes 0x80 to 0x9F. Some Node versions decode Windows-1252 as Latin-1, which has control characters there. */
const WINDOWS_1252 = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";
const UTF8_OR_STRAY = /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}|[\x80-\xff]/g;
const DECLARED_CHARSET = /<meta[^<>]{0,200}charset=["']?([\w-]+)/i;

/** Turns bytes into text with "\n" line ends and no byte-order mark. */
export async function* decode(
  chunks: AsyncIterable<Uint8Array>,
  head: Buffer,
  name: string,
  encoding?: string,
): AsyncGenerator<string> {
  const decoder = decoderFor(wideEncodingOf(head) ?? encoding ?? declaredIn(head), name);
  let afterReturn = false;
  const tidy = (text: string): string => {
    const rest = afterReturn && text.startsWith("\n") ? text.slice(1) : text;
    if (text !== "") afterReturn = text.endsWith("\r");
    // Joined files have a mark at the start of each part.
    return rest.replace(/\r\n?/g, "\n").replaceAll("\ufeff", "");
  };
  for await (const chunk of chunks) yield tidy(decoder(chunk));
  yield tidy(decoder());
}

/** UTF-16 shows by its mark, or by the zero that is half of each ASCII character. */
export function wideEncodingOf(head: Buffer): string | undefined {
  if (head[0] === 0xff && head[1] === 0xfe) return "utf-16le";
  if (head[0] === 0xfe && head[1] === 0xff) return "utf-16be";
  const [even = 0, odd = 0] = [0, 1].map((side) => head.filter((byte, at) => byte === 0 && at % 2 === side).length);
  if (odd > head.length / 8 && even < odd / 10) return "utf-16le";
  return even > head.length / 8 && odd < even / 10 ? "utf-16be" : undefined;
}

/** A web page's own label, unless its bytes say otherwise: editors change the bytes and leave the label. */
function declaredIn(head: Buffer): string | undefined {
  const start = head.toString("latin1");
  if (!/^\s*</.test(start) || (/[\x80-\xff]/.test(start) && isUtf8(head.subarray(0, wholeLength(head)))))
    return undefined;
  try {
    const { encoding } = new TextDecoder(DECLARED_CHARSET.exec(start)?.[1]);
    return /^(?:utf|windows-1252)/.test(encoding) ? undefined : encoding;
  } catch {
    return undefined;
  }
}

function decoderFor(encoding: string | undefined, name: string): Decoder {
  if (encoding === undefined) return utf8OrWindows1252(name);
  const decoder = new TextDecoder(encoding);
  if (decoder.encoding !== "windows-1252") return (chunk) => decoder.decode(chunk, { stream: chunk !== undefined });
  return (chunk) =>
    Buffer.from(chunk ?? [])
      .toString("latin1")
      .replace(/[\x80-\x9f]/g, fromWindows1252);
}

/** Decides byte by byte, so a file that is ASCII for its first megabyte, or was pasted together, still reads right. */
function utf8OrWindows1252(name: string): Decoder {
  let carried = Buffer.alloc(0);
  return (chunk) => {
    const joined = chunk ? Buffer.concat([carried, chunk]) : carried;
    const bytes = chunk ? joined.subarray(0, wholeLength(joined)) : joined;
    carried = joined.subarray(bytes.length);
    if (isUtf8(bytes)) return bytes.toString();
    return bytes.toString("latin1").replace(/[\x80-\xff]+/g, (run) => decodeRun(run, name));
  };
}

function decodeRun(run: string, name: string): string {
  let strays = 0;
  const text = run.replace(UTF8_OR_STRAY, (bytes) => {
    if (bytes.length > 1) return Buffer.from(bytes, "latin1").toString();
    strays += 1;
    return fromWindows1252(bytes);
  });
  // Western text has an accent here and there. Whole words of such bytes are another script.
  if (strays < 4 || strays < run.length / 3 || /^(.)\1*$/.test(run) || !/\p{L}/u.test(text)) return text;
  throw unreadable(
    name,
    "the text is neither Unicode nor Windows-1252. Save it as UTF-8, or name its encoding with --encoding (such as windows-1251, shift_jis, gbk or euc-kr).",
  );
}

function fromWindows1252(byte: string): string {
  return WINDOWS_1252[byte.charCodeAt(0) - 0x80] ?? byte;
}

/** The length without a last UTF-8 character that may go on in the next chunk. */
function wholeLength(bytes: Buffer): number {
  for (let at = bytes.length - 1; at >= Math.max(0, bytes.length - 3); at--) {
    const byte = bytes[at] ?? 0;
    if (byte < 0x80) break;
    if (byte >= 0xc0) return at;
  }
  return bytes.length;
}
