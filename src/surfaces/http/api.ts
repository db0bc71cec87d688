import { Readable } from "node:stream";
import { Hono } from "hono";
import { z } from "zod";
import { MemvouchError } from "../../domain/errors.ts";
import { nameSchema, originSchema, parseInput } from "../../domain/input.ts";
import type { MemoryStore } from "../../engine/memory-store.ts";
import { DATE_ORDERS, FORMATS, readMessages } from "../../formats/index.ts";
import { importEvents } from "../../operations/import.ts";
import { ownerFields, perform } from "../../operations/perform.ts";
import { authorize, onlySubjectFor, ROLES_FOR, subjectFor } from "../../operations/roles.ts";
import { OPERATIONS, type OperationName } from "../../operations/table.ts";
import { jsonBody, type Keyed, withinBodyLimit } from "./guards.ts";

export const API_ROOT = "/api/v1";

export const HTTP_OPERATIONS = (Object.keys(OPERATIONS) as OperationName[]).filter(
  (name) => ROLES_FOR[name].length > 0,
);

export function pathOf(name: string): string {
  return `/${name.replace(".", "/")}`;
}

export const exportQuerySchema = z.strictObject({ subject: ownerFields.subject });

export const importQuerySchema = exportQuerySchema.extend({
  name: originSchema.default("upload").describe("The file's name. It is the origin of a document"),
  format: z.enum(FORMATS).optional().describe("The format, if it should not be detected"),
  dateOrder: z.enum(DATE_ORDERS).optional().describe("How to read a date such as 01/02/2024"),
  utcOffset: nameSchema.optional().describe("The offset of times that state none"),
  user: nameSchema.optional().describe("Which speaker is the user"),
  askForUser: z
    .literal("true")
    .optional()
    .describe("Stop before a chat that does not say who the user is, and give its speakers"),
  encoding: nameSchema.optional().describe("The encoding, such as windows-1250, if it should not be detected"),
  session: nameSchema.optional().describe("The conversation of messages whose file names none"),
});

/** Every operation is a POST with a JSON body, so that no query or name ends up in a proxy's log. */
export function apiRoutes(memory: MemoryStore): Hono<Keyed> {
  const api = new Hono<Keyed>();
  for (const name of HTTP_OPERATIONS) {
    api.post(pathOf(name), withinBodyLimit, async (context) => {
      const body = await jsonBody(context);
      return context.json<object>(
        await perform(memory, context.var.caller, name, body, context.req.header("idempotency-key")),
      );
    });
  }

  api.get("/me", (context) => {
    const { name, role, tenant, subject } = context.var.caller;
    const operations = Object.entries(ROLES_FOR).flatMap(([operation, roles]) =>
      roles.includes(role) ? operation : [],
    );
    return context.json({ name, role, tenant, subject, operations });
  });

  api.post("/import", async (context) => {
    const { caller } = context.var;
    authorize(caller, "import");
    const { subject: named, askForUser, ...options } = parseInput(importQuerySchema, context.req.query(), "query");
    const { body } = context.req.raw;
    if (!body) throw new MemvouchError("INVALID_INPUT", "The body is empty. Send the file's bytes as the body.");
    const { tenant } = caller;
    const subject = onlySubjectFor(caller, named);
    const summary = await importEvents(readMessages(body, { ...options, subject }), {
      scope: () => memory.scope({ tenant, subject: subjectFor(caller, named) }),
      askForUser: askForUser === "true",
      restore(lines) {
        // An export carries reviews and revocations, which an app key may not make.
        authorize(caller, "export");
        return memory.restore(lines, { tenant, subject });
      },
    });
    return context.json(summary);
  });

  api.get("/export", (context) => {
    const { caller } = context.var;
    authorize(caller, "export");
    const { subject: named } = parseInput(exportQuerySchema, context.req.query(), "query");
    const lines = memory.export({
      tenant: caller.tenant,
      subject: onlySubjectFor(caller, named),
    });
    const bytes = Readable.from(lines).map((line) => Buffer.from(`${JSON.stringify(line)}\n`));
    return context.body(Readable.toWeb(bytes) as ReadableStream, 200, { "content-type": "application/jsonl" });
  });
  return api;
}
