import { z } from "zod";
import { parseInput } from "../../domain/input.ts";
import type { Item } from "../../domain/item.ts";
import { LIMITS } from "../../domain/limits.ts";
import type { Scope } from "../../domain/scope.ts";
import { searchIndex } from "../../recall/search.ts";
import { logRun } from "../access/audit.ts";
import type { Engine } from "../engine.ts";
import type { Staleness } from "./freshness.ts";
import { prepareRequest, requestSchema } from "./request.ts";
import { withEffort } from "./rerank.ts";

export const searchOptionsSchema = z.strictObject({
  limit: z.int().min(1).max(LIMITS.pageSize).default(10).describe("The most items to return"),
  ...requestSchema.shape,
});
export type SearchOptions = z.input<typeof searchOptionsSchema>;

export interface SearchResult {
  readonly items: Item[];
  /** Its id in the audit trail. */
  readonly run: string;
  readonly staleness: Staleness;
}

export async function search(
  engine: Engine,
  scope: Scope,
  text: string,
  input: SearchOptions = {},
): Promise<SearchResult> {
  const options = parseInput(searchOptionsSchema, input, "options");
  const request = await prepareRequest(engine, scope, text, options, "search");
  const items = await withEffort(engine, options.effort, (reranker) =>
    searchIndex(request.index, request.query, { limit: options.limit, reranker }),
  );
  // The reranker takes time, in which what it was shown may be erased or withdrawn.
  if (options.effort === "thorough" && (await request.isOvertaken()))
    return search(engine, scope, text, { ...input, effort: "fast" });
  const trace = [...request.filtered.values()];
  return {
    items,
    staleness: request.staleness,
    run: logRun(engine, scope, request, { action: "search", access: options, items, trace }),
  };
}
