import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { MemvouchError } from "../domain/errors.ts";

export const BUNDLING_REMEDY = "If the app is bundled, set it up as memvouch's docs/bundling.md says";

let root: string | undefined;

/** The path of a file or folder under the package's `assets`, such as "revision/screen.safetensors". */
export function assetPath(name: string): string {
  return packagePath(join("assets", name));
}

/** The path of anything in the installed package. */
export function packagePath(name: string): string {
  root ??= findRoot();
  return join(root, name);
}

/** Next.js keeps a bundled module's own URL. esbuild gives it the bundle's, and the package is then found by its name. */
function findRoot(): string {
  const isOurs = (folder: string): boolean => existsSync(join(folder, "assets/revision"));
  let cause: unknown;
  try {
    const above = join(dirname(fileURLToPath(import.meta.url)), "../..");
    if (isOurs(above)) return above;
    const installed = dirname(createRequire(import.meta.url).resolve("memvouch/package.json"));
    if (isOurs(installed)) return installed;
  } catch (error) {
    cause = error;
  }
  throw new MemvouchError("MODEL_UNAVAILABLE", `memvouch cannot find its own files. ${BUNDLING_REMEDY}.`, { cause });
}
