import { type Context, Hono, type MiddlewareHandler } from "hono";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { z } from "zod";
import { parseInput } from "../../../domain/input.ts";
import type { Notify } from "../../../domain/notice.ts";
import type { MemoryStore } from "../../../engine/memory-store.ts";
import { disclose } from "../disclose.ts";
import { jsonBody, type Keyed, withinBodyLimit } from "../guards.ts";
import { STATUS_FOR } from "../problem.ts";
import { Account, ENTITY_TYPES } from "./account.ts";
import { entities, listRecords, searchRecords } from "./read.ts";
import {
  batchDeleteSchema,
  batchUpdateSchema,
  deleteSchema,
  entitiesSchema,
  idsToDelete,
  unsupported,
  updateSchema,
} from "./requests.ts";
import { eraseLineage, type Lineage, lineageHistory, lineageOf, lineageRecord, update } from "./versions.ts";
import { add, eraseAll } from "./write.ts";

type Handler = (account: Account, context: Context<Keyed>) => Promise<object>;

const ROOTS = ["/v1/*", "/v2/*", "/v3/*"];

const named = (account: Account, { req }: Context): Promise<Lineage> => lineageOf(account, req.param("id") ?? "");
const bodyOf = async <Schema extends z.ZodType>(schema: Schema, context: Context): Promise<z.output<Schema>> =>
  parseInput(schema, await jsonBody(context), "body");

/** Every answer has a JSON body, since the clients always parse one. */
const ROUTES: Readonly<Record<`${string} /${string}`, Handler>> = {
  "GET /v1/ping/": async ({ caller }) => ({
    status: "ok",
    org_id: caller.tenant,
    project_id: caller.tenant,
    user_email: caller.name,
  }),
  "POST /v3/memories/add/": async (account, context) => add(account, await jsonBody(context)),
  "POST /v3/memories/search/": async (account, context) => searchRecords(account, await jsonBody(context)),
  "POST /v3/memories/": async (account, context) =>
    listRecords(account, await jsonBody(context), new URL(context.req.url)),
  "GET /v1/memories/:id/": async (account, context) => lineageRecord(await named(account, context)),
  "GET /v1/memories/:id/history/": async (account, context) => lineageHistory(account, await named(account, context)),
  "PUT /v1/memories/:id/": async (account, context) => {
    const change = await bodyOf(updateSchema, context);
    await update(account, await named(account, context), change);
    return lineageRecord(await named(account, context));
  },
  "DELETE /v1/memories/:id/": async (account, context) => {
    const { delete_linked } = parseInput(deleteSchema, context.req.query(), "query");
    return {
      message: "Memory deleted.",
      cascade_count: await eraseLineage(account, await named(account, context), delete_linked),
    };
  },
  "DELETE /v1/memories/": async (account, { req }) => {
    await eraseAll(account, idsToDelete(req.query()));
    return { message: "Memories deleted." };
  },
  "GET /v1/entities/": (account, { req }) => entities(account, new URL(req.url)),
  "DELETE /v2/entities/:type/:name/": async (account, { req }) => {
    const type = parseInput(z.enum(ENTITY_TYPES), req.param("type"), "type");
    await eraseAll(account, parseInput(entitiesSchema, { [`${type}_id`]: req.param("name") }, "path"));
    return { message: "Entity deleted." };
  },
  // A batch is looked up first, so that one unknown id changes nothing.
  "PUT /v1/batch/": async (account, context) => {
    const { memories } = await bodyOf(batchUpdateSchema, context);
    for (const { memory_id } of memories) await lineageOf(account, memory_id);
    for (const { memory_id, ...change } of memories) await update(account, await lineageOf(account, memory_id), change);
    return { message: `Updated ${memories.length}.` };
  },
  "DELETE /v1/batch/": async (account, context) => {
    const lineages: Lineage[] = [];
    for (const { memory_id } of (await bodyOf(batchDeleteSchema, context)).memories)
      lineages.push(await lineageOf(account, memory_id));
    for (const lineage of lineages) await eraseLineage(account, lineage, false);
    return { message: `Deleted ${lineages.length}.` };
  },
};

/** The routes of mem0's Platform that its `MemoryClient` calls. They are mounted at the root, and guard themselves. */
export function mem0Routes(memory: MemoryStore, needsKey: MiddlewareHandler<Keyed>, notify?: Notify): Hono<Keyed> {
  const app = new Hono<Keyed>();
  for (const root of ROOTS) app.use(root, needsKey);
  app.on(["POST", "PUT"], ROOTS, withinBodyLimit).delete("/v1/batch/", withinBodyLimit);
  for (const [route, handle] of Object.entries(ROUTES)) {
    const [method, path] = route.split(" ") as [string, string];
    app.on(method, path, async (context) =>
      context.json(await handle(new Account(memory, context.var.caller), context)),
    );
  }
  for (const root of ROOTS) {
    app.all(root, ({ req }) => {
      throw unsupported(`mem0's ${req.method} ${req.path}`, "docs/mem0.md lists what is served");
    });
  }
  return app.onError((error, context) => {
    const { code, message } = disclose(error, `${context.req.method} ${context.req.routePath}`, notify);
    return context.json({ detail: message, code }, STATUS_FOR[code] as ContentfulStatusCode);
  });
}
