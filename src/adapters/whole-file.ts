import { spawn } from "node:child_process";
import { rename, rm } from "node:fs/promises";
import { MemvouchError, messageOf } from "../domain/errors.ts";

/**
 * A child process that deletes partial files when its parent ends. An exit handler would not run on `kill -9`, or while
 * SQLite copies.
 */
const JANITOR = `process.stdin.resume().on("close", () => {
  for (const path of process.argv.slice(1)) require("node:fs").rmSync(path, { force: true });
})`;

/**
 * Has `write` fill a partial file, which takes the given name only once it is whole. A partial file holds private text
 * that no erasure would reach, so none is left behind.
 */
export async function writeWhole(path: string, write: (partial: string) => Promise<void>): Promise<void> {
  const partial = `${path}.${process.pid}.partial`;
  const janitor = spawn(process.execPath, ["-e", JANITOR, "--", partial, `${partial}-journal`], {
    detached: true,
    windowsHide: true,
    stdio: ["pipe", "ignore", "ignore"],
    // An Electron application's own binary would otherwise start the application.
    env: { ELECTRON_RUN_AS_NODE: "1" },
  }).on("error", () => undefined);
  try {
    await write(partial);
    await rename(partial, path);
  } catch (cause) {
    await rm(partial, { force: true }).catch(() => undefined);
    throw cause instanceof MemvouchError ? cause : cannotWrite(path, cause);
  } finally {
    janitor.kill();
  }
}

export function cannotWrite(name: string, cause: unknown): MemvouchError {
  const isWrongPath = ["ENOENT", "ENOTDIR", "EISDIR"].includes((cause as NodeJS.ErrnoException).code ?? "");
  const message = `Cannot write ${name}: ${messageOf(cause)}. Check the folder and the disk.`;
  return new MemvouchError(isWrongPath ? "INVALID_INPUT" : "STORE_UNAVAILABLE", message, { cause });
}
