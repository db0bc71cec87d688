import { isUtf8 } from "node:buffer";
import iconv from "iconv-lite";
import { chardet } from "jschardet";
import { MemvouchError } from "../../domain/errors.ts";
import { quoted } from "../events.ts";

/** How text is read when nothing speaks for another encoding. */
export const WESTERN = "windows-1252 where it is not UTF-8";

/** Below this, a line of Italian can pass for Cyrillic. */
const LIKELY = 0.25;
/**
 * A UTF-8 sequence or a stray byte. "ß“" and "é »" in Windows-1252 are valid UTF-8 by chance, and count as stray bytes.
 */
const UTF8_OR_STRAY =
  /[\xc2-\xde][\x80-\xbf]|[\xe0-\xef](?!(?<=[a-z].)\xa0\xbb)[\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}|[\x80-\xff]/g;

/** The encoding of a file that starts with these bytes, or nothing if they do not look like text. */
export function encodingOf(head: Uint8Array): string | undefined {
  const encodingEra = chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_ISO;
  const { encoding, confidence, language } = chardet.detect(head, { encodingEra, maxBytes: head.length || 1 });
  if (encoding === null) return undefined;
  if (/^(?:ascii|utf-8)/i.test(encoding)) return "utf-8";
  // iconv-lite takes "utf-16" for little-endian, whatever its mark says.
  if (encoding === "UTF-16" && head[0] === 0xfe) return "utf-16be";
  // The code pages for Latin letters are too alike to guess among, so only a mark or a declaration counts for them.
  const isLatin = new Intl.Locale(language ?? "en").maximize().script === "Latn";
  const isSure = confidence >= (isLatin ? chardet.DETERMINISTIC_CONFIDENCE : LIKELY);
  const isOther = !/1252|8859-1$/.test(encoding) && iconv.encodingExists(encoding);
  return isSure && isOther ? encoding.toLowerCase() : WESTERN;
}

export function checkEncoding(label: string): void {
  if (iconv.encodingExists(label)) return;
  const remedy = "Use a name such as utf-8, windows-1250, shift_jis, gbk or euc-kr.";
  throw new MemvouchError("INVALID_INPUT", `Unknown encoding ${quoted(label)}. ${remedy}`);
}

/** Turns bytes into text with "\n" line ends and no byte-order mark. */
export async function* decode(chunks: AsyncIterable<Uint8Array>, encoding: string): AsyncGenerator<string> {
  const decoder = encoding === WESTERN ? westernDecoder() : iconv.getDecoder(encoding);
  let afterReturn = false;
  const tidy = (text = ""): string => {
    const rest = afterReturn && text.startsWith("\n") ? text.slice(1) : text;
    if (text !== "") afterReturn = text.endsWith("\r");
    // Joined files have a mark at the start of each part.
    return rest.replace(/\r\n?/g, "\n").replaceAll("\ufeff", "");
  };
  for await (const chunk of chunks) yield tidy(decoder.write(chunk));
  yield tidy(decoder.end());
}

/** Libraries give a file one encoding, so that a single stray byte would garble all the rest of a UTF-8 file. */
function westernDecoder(): { write(chunk: Uint8Array): string; end(): string } {
  let carried = Buffer.alloc(0);
  const piece = (raw: string): string => iconv.decode(Buffer.from(raw, "latin1"), raw[1] ? "utf-8" : "windows-1252");
  const read = (bytes: Buffer): string =>
    isUtf8(bytes) ? bytes.toString() : bytes.toString("latin1").replace(UTF8_OR_STRAY, piece);
  return {
    write(chunk) {
      const bytes = Buffer.concat([carried, chunk]);
      // The last character may go on in the next chunk.
      const end = bytes.findLastIndex((byte, at) => byte < 0x80 || byte >= 0xc0 || at < bytes.length - 4);
      carried = bytes.subarray(end + Number((bytes[end] ?? 0) < 0xc0));
      return read(bytes.subarray(0, bytes.length - carried.length));
    },
    end: () => read(carried),
  };
}
