import { unreadable } from "../events.ts";

export type FileType = "text" | "gzip" | "zip" | "pdf" | "sqlite";

const KINDS: readonly (readonly [signature: string, kind: FileType])[] = [
  ["\x1f\x8b", "gzip"],
  ["PK\x03\x04", "zip"],
  ["PK\x05\x06", "zip"],
  ["%PDF-", "pdf"],
  ["SQLite format 3\0", "sqlite"],
];

const REFUSALS: readonly (readonly [signatures: readonly string[], problem: string])[] = [
  [["\x89PNG", "\xff\xd8\xff", "GIF87a", "GIF89a"], "this is an image. Import its text instead."],
  [["\xd0\xcf\x11\xe0"], "this is an old Word or Excel file. Save it as CSV, PDF or text and import that."],
  [["{\\rtf"], "this is rich text (RTF). Save it as plain text and import that."],
  [["7z\xbc\xaf", "Rar!\x1a", "\xfd7zXZ", "\x28\xb5\x2f\xfd"], "only zip and gzip archives are read. Unpack it first."],
];

/** What a file is, going by its first bytes. Binary files that cannot be read are refused by name. */
export function kindOf(head: Buffer, name: string): FileType {
  const start = head.toString("latin1");
  const kind = KINDS.find(([signature]) => start.trimStart().startsWith(signature))?.[1];
  if (kind) return kind;
  const refusal = REFUSALS.find(([signatures]) => signatures.some((signature) => start.startsWith(signature)));
  if (refusal) throw unreadable(name, refusal[1]);
  if (start.startsWith("ustar", 257)) throw unreadable(name, "this is a tar archive. Unpack it and import the folder.");
  return "text";
}

/** For what has no known encoding. Text may have a stray control character, and random bytes have about one in ten. */
export function refuseBinary(head: Buffer, name: string): void {
  const controls = head.filter((byte) => byte < 9 || (byte > 13 && byte < 26)).length;
  if (controls <= 1 || controls <= head.length / 40) return;
  throw unreadable(name, "this is a binary file. Import JSON, CSV, text, Markdown, HTML or PDF, or a zip of them.");
}
