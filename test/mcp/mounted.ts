import { serve as listen } from "@hono/node-server";
import { onTestFinished } from "vitest";
import { createApp } from "../../src/surfaces/http/app.ts";
import { keyed } from "../../src/surfaces/http/guards.ts";
import { mcpRoutes } from "../../src/surfaces/mcp/http.ts";
import { open } from "../support/memory.ts";

export async function serve(_options = {}, memoryOptions = {}) {
  const memory = await open(memoryOptions);
  const needsKey = keyed(memory, 6000);
  const app = createApp(memory).use("/mcp", needsKey).route("/mcp", mcpRoutes(memory));
  const port = await new Promise((done) => {
    const server = listen({ fetch: app.fetch, port: 0, hostname: "127.0.0.1", overrideGlobalObjects: false }, (info) =>
      done(info.port),
    );
    onTestFinished(() => void server.close());
  });
  const keyFor = async (role, more = {}) => (await memory.keys.create({ role, tenant: "acme", ...more })).key;
  return { memory, url: `http://127.0.0.1:${port}`, keyFor };
}
