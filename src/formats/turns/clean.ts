// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it removes
const DEBRIS = /\x1b\[[\d;]*m|\0/g;

/** The same text, whichever system saved it: composed accents, "\n" line ends, no padding or terminal colours. */
export function clean(text: string): string {
  return text.replace(DEBRIS, "").replace(/\r\n?/g, "\n").normalize("NFC").trim();
}
