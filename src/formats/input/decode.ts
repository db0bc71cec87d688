import { encodingExists, getDecoder } from "iconv-lite";
import { chardet } from "jschardet";
import { MemvouchError } from "../../domain/errors.ts";
import { quoted } from "../events.ts";
import { IMPORT_LIMITS } from "../limits.ts";
import { extensionOf } from "./files.ts";

const words = (list: string): string[] => list.split(" ");

const ENCODINGS = words(
  "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1252 cp1251 cp1253 cp1255 cp1256 koi8-r cp874 cp932 euc-jis-2004 gb18030 big5hkscs cp949",
);
/** Only for web pages, which declare theirs. As guesses, these win over Windows-1252 on Italian and Dutch text. */
const DECLARED = words("cp1250 cp1254 cp1257 cp1258 iso-8859-2 iso-8859-5 iso-8859-7 iso-8859-9 iso-8859-15 koi8-u");

/** The encoding of a file that starts with these bytes, or nothing if they do not look like text. */
export function encodingOf(head: Uint8Array, name: string): string | undefined {
  const includeEncodings = extensionOf(name).includes("htm") ? [...ENCODINGS, ...DECLARED] : ENCODINGS;
  const { encoding } = chardet.detect(head, { includeEncodings, maxBytes: IMPORT_LIMITS.encodingBytes });
  return encoding?.toLowerCase().replace(/^(?:ascii|utf-8-sig)$/, "utf-8");
}

export function checkEncoding(label: string): void {
  if (encodingExists(label)) return;
  const remedy = "Use a name such as utf-8, windows-1250, shift_jis, gbk or euc-kr.";
  throw new MemvouchError("INVALID_INPUT", `Unknown encoding ${quoted(label)}. ${remedy}`);
}

/** Turns bytes into text with "\n" line ends and no byte-order mark. */
export async function* decode(chunks: AsyncIterable<Uint8Array>, encoding: string): AsyncGenerator<string> {
  const decoder = getDecoder(encoding);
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
