import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { MemvouchError, messageOf } from "../../domain/errors.ts";
import type { MemoryStore } from "../../engine/memory-store.ts";
import { type AppOptions, createApp } from "./app.ts";

const GRACE_MS = 20_000;

export interface ServerOptions extends AppOptions {
  /** 0 takes a free one. */
  readonly port: number;
  /** Loopback by default. */
  readonly host?: string;
}

export interface Server {
  readonly url: string;
  /** Stops accepting requests, and lets those under way finish. */
  close(): Promise<void>;
}

export async function startServer(memory: MemoryStore, options: ServerOptions): Promise<Server> {
  const { port, host = "127.0.0.1", allowedHosts = [] } = options;
  const isEverywhere = host === "0.0.0.0" || host === "::";
  const name = isEverywhere ? "localhost" : host.includes(":") ? `[${host}]` : host;
  const app = createApp(memory, { ...options, allowedHosts: [name, ...allowedHosts] });
  // A large import is read only as fast as it is embedded, so a request has no overall time limit. Its headers do.
  const server = createServer(
    { requestTimeout: 0, headersTimeout: 30_000 },
    getRequestListener(app.fetch, { overrideGlobalObjects: false }),
  );
  try {
    await once(server.listen(port, host), "listening");
  } catch (cause) {
    throw new MemvouchError(
      "INVALID_INPUT",
      `Cannot listen on ${host}:${port}: ${messageOf(cause)}. Choose another port or host.`,
      { cause },
    );
  }
  return {
    url: `http://${name}:${(server.address() as AddressInfo).port}`,
    async close() {
      // A connection that was busy at first would otherwise stay open, idle, until its keep-alive ran out.
      const sweep = setInterval(() => server.closeIdleConnections(), 50);
      const deadline = setTimeout(() => server.closeAllConnections(), GRACE_MS);
      await new Promise((done) => server.close(done));
      clearInterval(sweep);
      clearTimeout(deadline);
    },
  };
}
