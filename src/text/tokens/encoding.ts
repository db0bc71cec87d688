import { readFileSync } from "node:fs";
import { packagePath } from "../../package/paths.ts";
import { Vocabulary } from "./vocabulary.ts";

const CONTRACTION = "'(?:[sSſdDmMtT]|[lL][lL]|[vV][eE]|[rR][eE])";
const LEAD = String.raw`[^\r\n\p{L}\p{N}]?`;
const UPPER = String.raw`[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]`;
const LOWER = String.raw`[\p{Ll}\p{Lm}\p{Lo}\p{M}]`;
const DIGITS = String.raw`\p{N}{1,3}`;
const SIGNS = String.raw` ?[^\p{White_Space}\p{L}\p{N}]+`;
const SPACE = String.raw`\p{White_Space}`;

/** How each of OpenAI's encodings cuts a text into the pieces that no token spans. */
const PIECES = {
  o200k_base: [
    `${LEAD}${UPPER}*${LOWER}+(?:${CONTRACTION})?`,
    `${LEAD}${UPPER}+${LOWER}*(?:${CONTRACTION})?`,
    DIGITS,
    `${SIGNS}[\r\n/]*`,
    `${SPACE}*[\r\n]+`,
    `${SPACE}+(?![^${SPACE}])`,
    `${SPACE}+`,
  ],
  cl100k_base: [
    CONTRACTION,
    `${LEAD}\\p{L}+`,
    DIGITS,
    `${SIGNS}[\r\n]*`,
    `${SPACE}+$`,
    `${SPACE}*[\r\n]`,
    `${SPACE}+(?![^${SPACE}])`,
    SPACE,
  ],
};

/** Merging takes time in the square of a piece's length, so a longer one, which is no word, is merged in parts. */
const LONGEST_PIECE = 2048;

/** Turns text into the ranks of its tokens. A string such as "<|endoftext|>" is text like any other. */
export type Encode = (text: string) => number[];

/** The build writes the vocabularies. Each is read at its first use. */
export function encoding(name: keyof typeof PIECES): Encode {
  const pieces = new RegExp(PIECES[name].join("|"), "gu");
  let vocabulary: Vocabulary | undefined;
  return (text) => {
    vocabulary ??= new Vocabulary(readFileSync(packagePath(`dist/vocabularies/${name}.bin`)));
    const bytes = Buffer.from(text);
    const ranks: number[] = [];
    let end = 0;
    for (const piece of text.match(pieces) ?? []) {
      const start = end;
      end += bytes.length === text.length ? piece.length : Buffer.byteLength(piece);
      for (let from = start; from < end; from += LONGEST_PIECE) {
        const to = Math.min(end, from + LONGEST_PIECE);
        const whole = vocabulary.rankOf(bytes, from, to);
        if (whole < Infinity) ranks.push(whole);
        else ranks.push(...merge(vocabulary, bytes, from, to));
      }
    }
    return ranks;
  };
}

/** Starts from single bytes, and joins the neighbours that make the commonest token until no two make one. */
function merge(vocabulary: Vocabulary, bytes: Uint8Array, from: number, to: number): number[] {
  const cuts = Array.from({ length: to - from + 1 }, (_, offset) => from + offset);
  const rankOf = (part: number, parts: number): number =>
    part + parts < cuts.length
      ? vocabulary.rankOf(bytes, cuts[part] as number, cuts[part + parts] as number)
      : Infinity;
  const pairs = cuts.map((_, part) => rankOf(part, 2));
  for (;;) {
    let best = 0;
    for (let part = 1; part < pairs.length; part++) if ((pairs[part] as number) < (pairs[best] as number)) best = part;
    if (pairs[best] === Infinity) return cuts.slice(1).map((_, part) => rankOf(part, 1));
    cuts.splice(best + 1, 1);
    pairs.splice(best + 1, 1);
    pairs[best] = rankOf(best, 2);
    if (best > 0) pairs[best - 1] = rankOf(best - 1, 2);
  }
}
