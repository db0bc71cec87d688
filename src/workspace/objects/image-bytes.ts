import { LIMITS, MemvouchError } from "../../index.ts";

/** The largest image. It is stored in one note, at two letters for each byte. */
const IMAGE_BYTES = LIMITS.noteCharacters / 2 - 100_000;

const SIGNATURES: Record<string, RegExp> = {
  "image/png": /^89504e470d0a1a0a/,
  "image/jpeg": /^ffd8ff/,
  "image/gif": /^47494638/,
  "image/webp": /^52494646.{8}57454250/,
};

/** The type comes from the bytes, so that nothing else can be stored and later served as an image. */
export function checkImage(data: Uint8Array): { mediaType: string } {
  if (data.length > IMAGE_BYTES) {
    throw new MemvouchError("LIMIT_EXCEEDED", `An image may take ${IMAGE_BYTES / 1e6} MB at most. Scale it down.`);
  }
  const start = Buffer.from(data.subarray(0, 12)).toString("hex");
  const mediaType = Object.keys(SIGNATURES).find((type) => SIGNATURES[type]?.test(start));
  if (mediaType) return { mediaType };
  throw new MemvouchError("INVALID_INPUT", "That is not a PNG, JPEG, GIF or WebP image. Convert it to one of them.");
}

const A = "a".charCodeAt(0);

/** Notes are scanned for secrets, and base64 or hex can look like a key or a card number. The letters a to p cannot. */
export function toLetters(data: Uint8Array): string {
  const letters = Buffer.allocUnsafe(2 * data.length);
  data.forEach((byte, index) => {
    letters[2 * index] = A + (byte >> 4);
    letters[2 * index + 1] = A + (byte & 15);
  });
  return letters.toString("latin1");
}

export function fromLetters(letters: string): Uint8Array {
  const half = (index: number): number => letters.charCodeAt(index) - A;
  return new Uint8Array(letters.length >> 1).map((_, index) => (half(2 * index) << 4) | half(2 * index + 1));
}
