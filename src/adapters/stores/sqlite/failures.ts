import { MemvouchError, messageOf } from "../../../domain/errors.ts";

/** Primary result codes, from https://sqlite.org/rescode.html. */
const SQLITE = { BUSY: 5, READONLY: 8, CORRUPT: 11, FULL: 13, CANTOPEN: 14, NOTADB: 26 } as const;

function resultCode(error: unknown): number | undefined {
  const code = (error as { errcode?: unknown } | undefined)?.errcode;
  return typeof code === "number" ? code & 0xff : undefined;
}

export function isBusy(error: unknown): boolean {
  return resultCode(error) === SQLITE.BUSY;
}

export function foreignFile(path: string): MemvouchError {
  return new MemvouchError(
    "STORE_FOREIGN",
    `${path} is not a memvouch store, and was left as it is. Choose another path.`,
  );
}

export function damagedFile(path: string, cause?: unknown): MemvouchError {
  const message = `${path} is damaged, and was left as it is. Restore a backup, or import an export into a new file.`;
  return new MemvouchError("STORE_DAMAGED", message, { cause });
}

/** Puts SQLite's errors in the user's terms, and passes others through. */
export function explainSqliteFailure(error: unknown, path: string): unknown {
  const unavailable = (message: string): MemvouchError =>
    new MemvouchError("STORE_UNAVAILABLE", message, { cause: error });
  switch (resultCode(error)) {
    case undefined:
      return error;
    case SQLITE.NOTADB:
      return foreignFile(path);
    case SQLITE.CORRUPT:
      return damagedFile(path, error);
    case SQLITE.BUSY:
      return unavailable(`Another process has kept ${path} locked for too long. Let it finish, then try again.`);
    case SQLITE.FULL:
      return unavailable(`The disk that holds ${path} is full. Free some space, then try again.`);
    case SQLITE.READONLY:
    case SQLITE.CANTOPEN:
      return unavailable(`Cannot write to ${path}. Check that it is a file, and that it and its folder are writable.`);
    default:
      return unavailable(`SQLite failed on ${path}: ${messageOf(error)}. Check the disk, then try again.`);
  }
}
