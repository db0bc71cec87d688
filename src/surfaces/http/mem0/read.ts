import { parseInput } from "../../../domain/input.ts";
import type { Item } from "../../../domain/item.ts";
import type { Json } from "../../../domain/message.ts";
import { toIso } from "../../../domain/time.ts";
import { type Account, entityOf } from "./account.ts";
import { type SubjectFilter, select } from "./filters.ts";
import { type Mem0Record, type Shown, toRecord, versionsOf } from "./record.ts";
import { listSchema, pagingSchema, searchSchema } from "./requests.ts";

const STANDING = ["current", "disputed"];

interface Paged<T> {
  readonly count: number;
  readonly next: string | null;
  readonly previous: string | null;
  readonly results: T[];
}

function pageOf<T>(all: readonly T[], url: URL): Paged<T> {
  const { page, page_size: size } = parseInput(pagingSchema, Object.fromEntries(url.searchParams), "query");
  const link = (number: number): string => `${url.origin}${url.pathname}?page=${number}&page_size=${size}`;
  return {
    count: all.length,
    next: page * size < all.length ? link(page + 1) : null,
    previous: page > 1 ? link(page - 1) : null,
    results: all.slice((page - 1) * size, page * size),
  };
}

/** Options that are short for a filter. */
function asFilters(options: Record<string, Json | undefined>): Json[] {
  return Object.entries(options).flatMap(([key, value]) => (value === undefined ? [] : { [key]: value }));
}

/** Keeps one record for each id: the first that is not superseded, or else the first. */
function oneEach<T extends Mem0Record>(records: readonly T[]): T[] {
  const byId = new Map<string, T>();
  for (const record of records) {
    const seen = byId.get(record.id);
    if (!seen || (seen.lifecycle_state === "superseded" && record.lifecycle_state !== "superseded"))
      byId.set(record.id, record);
  }
  return [...byId.values()];
}

function only(fields: readonly string[] | undefined): (record: Mem0Record) => object {
  return (record) =>
    fields
      ? Object.fromEntries(Object.entries(record).filter(([key]) => key === "id" || fields.includes(key)))
      : record;
}

export async function listRecords(account: Account, body: unknown, url: URL): Promise<Paged<object>> {
  const { filters, categories, start_date, end_date, latest_only, fields } = parseInput(listSchema, body, "body");
  const period = asFilters({ gte: start_date, lte: end_date }).map((created_at) => ({ created_at }));
  const statuses = latest_only ? STANDING : undefined;
  const found: Mem0Record[][] = [];
  for (const { subject, filter } of await select(account, [filters, ...period, ...asFilters({ categories })])) {
    const memories = await account.memories(subject, { ...filter, statuses });
    found.push(versionsOf(memories).map((parts) => toRecord(subject, parts)));
  }
  const page = pageOf(
    oneEach(found.flat()).sort((a, b) => b.created_at.localeCompare(a.created_at)),
    url,
  );
  return { ...page, results: page.results.map(only(fields)) };
}

/** A search result joins the matches in one message. mem0's clients update and delete by id, so each needs its own. */
async function partsOf(account: Account, { subject, filter }: SubjectFilter, item: Item): Promise<Shown[]> {
  const isUpdated = item.metadata?.mem0 && Object.hasOwn(item.metadata.mem0 as object, "id");
  if (!isUpdated && (await account.call("get", subject, { id: item.id })).text === item.text) return [item];
  const moment = { since: item.observedAt, until: toIso(Date.parse(item.observedAt) + 1), statuses: [item.status] };
  const parts = (await account.memories(subject, { ...filter, ...moment })).filter(
    ({ text, sources }) =>
      sources.some(({ id }) => id === item.sources[0]?.id) && (isUpdated || item.text.includes(text)),
  );
  return parts.length > 0 ? parts : [item];
}

export async function searchRecords(account: Account, body: unknown): Promise<{ results: object[] }> {
  const {
    query,
    filters,
    categories,
    metadata,
    top_k: limit,
    threshold,
    ...options
  } = parseInput(searchSchema, body, "body");
  const settings = {
    query,
    limit,
    now: options.reference_date,
    effort: options.rerank ? "thorough" : "fast",
    statuses: options.latest_only ? STANDING : undefined,
  };
  const hits: { selection: SubjectFilter; item: Item }[] = [];
  for (const selection of await select(account, [filters, ...asFilters({ categories, metadata })])) {
    const { items } = await account.call("search", selection.subject, { ...selection.filter, ...settings });
    hits.push(...items.filter(({ score }) => score >= threshold).map((item) => ({ selection, item })));
  }
  const records: Mem0Record[] = [];
  for (const { selection, item } of hits.sort((a, b) => b.item.score - a.item.score)) {
    if (records.length >= limit) break;
    for (const parts of versionsOf(await partsOf(account, selection, item)))
      records.push({ ...toRecord(selection.subject, parts), score: item.score });
  }
  return { results: oneEach(records).slice(0, limit).map(only(options.fields)) };
}

export async function entities(account: Account, url: URL): Promise<Paged<object>> {
  const subjects = await account.subjects();
  // To delete everyone, the clients ask for no page and read only one.
  const whole = { count: subjects.length, next: null, previous: null, results: subjects };
  const page = url.search === "" ? whole : pageOf(subjects, url);
  const results: object[] = [];
  for (const subject of page.results) {
    const memories = await account.memories(subject, { statuses: STANDING });
    results.push({
      id: subject,
      ...entityOf(subject),
      owner: account.caller.tenant,
      total_memories: versionsOf(memories).length,
      created_at: memories.at(-1)?.learnedAt ?? null,
      updated_at: memories[0]?.learnedAt ?? null,
    });
  }
  return { ...page, results };
}
