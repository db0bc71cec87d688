import { z } from "zod";
import { KEY_ROLES } from "../../domain/api-key.ts";
import { ERROR_CODES } from "../../domain/errors.ts";
import type { Operation } from "../../operations/operation.ts";
import { importSummarySchema, OUTPUTS } from "../../operations/outputs.ts";
import { ownerFields } from "../../operations/perform.ts";
import { ROLES_FOR } from "../../operations/roles.ts";
import { OPERATIONS, type OperationName } from "../../operations/table.ts";
import { PACKAGE } from "../package.ts";
import { API_ROOT, exportQuerySchema, HTTP_OPERATIONS, importQuerySchema, pathOf } from "./api.ts";

type OpenApiObject = Record<string, unknown>;

const problemSchema = z
  .object({ type: z.string(), title: z.string(), status: z.int(), detail: z.string(), code: z.enum(ERROR_CODES) })
  .meta({ id: "Problem" });

const callerSchema = z.object({
  name: z.string(),
  role: z.enum(KEY_ROLES),
  tenant: z.string(),
  subject: z.string().optional(),
  operations: z.array(z.string()),
});

const IDEMPOTENCY_KEY = {
  name: "Idempotency-Key",
  in: "header",
  description: "A retry with the same key and body, within a day, gets the first reply and changes nothing",
  schema: { type: "string" },
};

/** The OpenAPI 3.1 description, made from the same table as the routes. */
export function openApiDocument(): OpenApiObject {
  const schemas: OpenApiObject = {};
  // The input side is used for replies too: it leaves objects open, so that adding a field breaks no client.
  const schemaOf = (schema: z.ZodType): OpenApiObject => {
    const json = JSON.stringify(z.toJSONSchema(z.object({ schema }), { io: "input" }));
    const { $defs, properties } = JSON.parse(json.replaceAll('"#/$defs/', '"#/components/schemas/'));
    Object.assign(schemas, $defs);
    return properties.schema;
  };
  const content = (schema: z.ZodType, type = "application/json"): OpenApiObject => ({
    content: { [type]: { schema: schemaOf(schema) } },
  });
  const describe = (name: keyof typeof ROLES_FOR | "me", summary: string, reply: OpenApiObject): OpenApiObject => ({
    operationId: name,
    summary,
    description: `Roles: ${(name === "me" ? KEY_ROLES : ROLES_FOR[name]).join(", ")}.`,
    responses: {
      200: { description: "Done", ...reply },
      default: { description: "Refused or failed", ...content(problemSchema, "application/problem+json") },
    },
  });
  const parameters = ({ shape }: z.ZodObject): OpenApiObject[] =>
    Object.entries(shape).map(([name, schema]) => ({ name, in: "query", schema: schemaOf(schema) }));
  const post = (name: OperationName): OpenApiObject => {
    const { summary, input, effect }: Operation = OPERATIONS[name];
    // The key's name is the reviewer.
    const { reviewer: _reviewer, ...fields } = input.shape;
    return {
      ...describe(name, summary, content(OUTPUTS[name])),
      parameters: effect === "write" ? [IDEMPOTENCY_KEY] : [],
      requestBody: { required: true, ...content(z.strictObject({ ...ownerFields, ...fields })) },
    };
  };

  const routes: OpenApiObject = {
    ...Object.fromEntries(HTTP_OPERATIONS.map((name) => [pathOf(name), { post: post(name) }])),
    "/me": { get: describe("me", "Say whose key this is, and what it may call", content(callerSchema)) },
    "/import": {
      post: {
        ...describe("import", "Import a file of conversations, a document or an export", content(importSummarySchema)),
        parameters: parameters(importQuerySchema),
        requestBody: { required: true, content: { "application/octet-stream": {} } },
      },
    },
    "/export": {
      get: {
        ...describe("export", "Export the tenant, or one subject, as JSON Lines", {
          content: { "application/jsonl": {} },
        }),
        parameters: parameters(exportQuerySchema),
      },
    },
  };
  return {
    openapi: "3.1.0",
    info: {
      title: "memvouch",
      version: PACKAGE.version,
      description: PACKAGE.description,
      license: { name: "MIT", identifier: "MIT" },
    },
    security: [{ key: [] }],
    paths: Object.fromEntries(Object.entries(routes).map(([path, route]) => [API_ROOT + path, route])),
    components: { schemas, securitySchemes: { key: { type: "http", scheme: "bearer" } } },
  };
}
