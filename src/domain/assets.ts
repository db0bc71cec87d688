import { accessSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { MemvouchError } from "./errors.ts";

export const BUNDLING_REMEDY = "If the app is bundled, set it up as memvouch's docs/bundling.md says";

let root: string | undefined;

/** The path of a file or folder under the package's `assets`, such as "revision/screen.safetensors". */
export function assetPath(name: string): string {
  return packagePath(join("assets", name));
}

/** The path of anything in the installed package. That is found by name, since a bundler moves the code away from it. */
export function packagePath(name: string): string {
  root ??= findRoot();
  return join(root, name);
}

function findRoot(): string {
  try {
    const folder = dirname(createRequire(import.meta.url).resolve("memvouch/package.json"));
    accessSync(join(folder, "assets"));
    return folder;
  } catch (cause) {
    throw new MemvouchError("MODEL_UNAVAILABLE", `memvouch cannot find its own files. ${BUNDLING_REMEDY}.`, { cause });
  }
}
