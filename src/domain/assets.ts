import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

/** The path of a file or folder under the package's `assets`, such as "revision/screen.safetensors". */
export function assetPath(name: string): string {
  return join(dirname(fileURLToPath(import.meta.url)), "../../assets", name);
}
