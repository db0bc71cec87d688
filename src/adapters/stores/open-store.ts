import { MemvouchError } from "../../domain/errors.ts";
import type { Store } from "../../ports/store.ts";

export async function openStore(url: string): Promise<Store> {
  const scheme = /^([a-z][a-z0-9+.-]+):\/\//i.exec(url)?.[1];
  if (scheme !== undefined) {
    throw new MemvouchError(
      "INVALID_INPUT",
      `There is no store for ${scheme}:// URLs. Give a file's path or ":memory:".`,
    );
  }
  const { openSqlite } = await import("./sqlite/open.ts");
  return openSqlite(url);
}
