import { onTestFinished } from "vitest";
import type { MemoryOptions } from "../../src/index.ts";
import { type ServerOptions, startServer } from "../../src/surfaces/http/index.ts";
import { open } from "./memory.ts";

/** A real server on a free loopback port, which closes with the test. */
export async function serve(options: Partial<ServerOptions> = {}, memoryOptions: MemoryOptions = {}) {
  const memory = await open(memoryOptions);
  const server = await startServer(memory, { port: 0, ...options });
  onTestFinished(() => server.close());
  const keyFor = async (role, more = {}) => (await memory.keys.create({ role, tenant: "acme", ...more })).key;
  const post = async (key: string, route: string, body: unknown, headers = {}) => {
    const response = await fetch(`${server.url}/api/v1/${route.replace(/^(\w+)\./, "$1/")}`, {
      method: "POST",
      headers: { authorization: `Bearer ${key}`, ...headers },
      body: typeof body === "string" ? body : JSON.stringify(body),
    });
    return { status: response.status, headers: response.headers, body: await response.json() };
  };
  return { memory, server, url: server.url, keyFor, post };
}
