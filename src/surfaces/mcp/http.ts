import { createMcpHandler } from "@modelcontextprotocol/server";
import type { Context } from "hono";
import { MemvouchError } from "../../domain/errors.ts";
import { parseInput } from "../../domain/input.ts";
import { LIMITS } from "../../domain/limits.ts";
import type { MemoryStore } from "../../engine/memory-store.ts";
import { ownerFields } from "../../operations/perform.ts";
import { subjectFor } from "../../operations/roles.ts";
import type { Keyed } from "../http/guards.ts";
import { type McpOptions, mcpServer } from "./server.ts";

/** Streamable HTTP. It keeps no sessions, so every request is authorised by its own key and any process can answer it. */
export function answerMcp(memory: MemoryStore, context: Context<Keyed>, options: McpOptions): Promise<Response> {
  const { req } = context;
  const { caller } = context.var;
  const named = parseInput(ownerFields.subject, req.query("subject"), "subject");
  if ((caller.subject ?? named) === undefined) {
    throw new MemvouchError(
      "INVALID_INPUT",
      "This key is bound to no subject. Make one with `memvouch keys create --role agent --subject NAME`, or add ?subject=NAME to the URL.",
    );
  }
  const host = { ...caller, subject: subjectFor(caller, named) };
  const handler = createMcpHandler(() => mcpServer(memory, host, options), {
    maxRequestBodySize: LIMITS.requestBytes,
    // The tools never change, so subscriptions are off. An open one would outlive its key and delay a shutdown.
    maxSubscriptions: 0,
  });
  return handler.fetch(req.raw);
}
