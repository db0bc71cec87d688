import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { FileCache } from "../../ports/file-cache.ts";
import { hubSettings } from "./environment.ts";
import { writeAtomically } from "./hub/atomic-write.ts";

/** Files beside the downloaded models. */
export function fileCache(): FileCache {
  const pathOf = (key: string): string => join(hubSettings().assets, "examples", key);
  return {
    read: (key) => readFile(pathOf(key)).catch(() => undefined),
    write: (key, bytes) => writeAtomically(pathOf(key), (draft) => writeFile(draft, bytes)),
  };
}
