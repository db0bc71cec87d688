import type { SealedEntry } from "../../domain/entry.ts";
import type { Scope } from "../../domain/scope.ts";
import type { Head } from "../../ports/store.ts";
import { pace } from "../../util/pace.ts";
import type { Engine } from "../engine.ts";

const PAGE = 200;

/** Reads a ledger from the store, a page at a time. The last page's head is the one that its entries end at. */
export async function* ledgerPages(
  engine: Engine,
  scope: Scope,
): AsyncGenerator<{ head: Head; entries: SealedEntry[] }> {
  for (let after = 0; ; ) {
    const page = await engine.store.entries(scope, after, PAGE);
    yield page;
    await pace();
    if (page.entries.length < PAGE) return;
    after = page.entries.at(-1)?.seq ?? after;
  }
}
