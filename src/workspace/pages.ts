import type { Page } from "../domain/input.ts";
import { LIMITS } from "../domain/limits.ts";

/** Reads page after page, up to a number of items. */
export async function firstItems<T>(
  most: number,
  read: (page: { limit: number; cursor?: string }) => Promise<Page<T>>,
): Promise<T[]> {
  const items: T[] = [];
  let cursor: string | undefined;
  do {
    const page = await read({ limit: Math.min(LIMITS.pageSize, most - items.length), cursor });
    items.push(...page.items);
    cursor = page.nextCursor;
  } while (cursor !== undefined && items.length < most);
  return items;
}
