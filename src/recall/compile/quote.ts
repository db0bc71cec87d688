/** Line breaks of every kind, other control characters, and the marks that reorder or hide text. */
const BREAKS = /[\s\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069\u{e0000}-\u{e007f}]+/gu;
const LONGEST_LABEL = 80;

/** Stored text as it stands between “ and ”: on one line, and unable to end the quotation or a model's turn. */
export function quotable(text: string): string {
  const line = text.replace(BREAKS, " ").trim().replaceAll("<|", "< |");
  return hasPairedQuotes(line) ? line : line.replace(/[“”]/g, '"');
}

/** A name or an origin as it stands outside the quotation, where it must not read as anything else. */
export function label(text: string): string {
  const plain = quotable(text).replace(/[“”"()[\]<>#`]|:(?= |$)/g, "");
  const characters = [...plain.slice(0, 2 * LONGEST_LABEL + 2)];
  return characters.length > LONGEST_LABEL ? `${characters.slice(0, LONGEST_LABEL).join("")}…` : plain;
}

function hasPairedQuotes(text: string): boolean {
  let depth = 0;
  for (const [mark] of text.matchAll(/[“”]/g)) {
    depth += mark === "“" ? 1 : -1;
    if (depth < 0) return false;
  }
  return depth === 0;
}
