// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it removes
const DEBRIS = /\x1b\[[\d;]*m|[\0\u00ad]/g;

/** The same text, whichever system saved it: composed accents, "\n" line ends, plain spaces, no padding. */
export function clean(text: string): string {
  return withoutDebris(text).replaceAll("\u00a0", " ").replace(/\r\n?/g, "\n").normalize("NFC").trim();
}

/** Terminal colours, soft hyphens, and the NULs that fixed-width exports pad with. */
export function withoutDebris(text: string): string {
  return text.replace(DEBRIS, "");
}
