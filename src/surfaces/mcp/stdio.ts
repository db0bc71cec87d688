import { once } from "node:events";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import type { Caller } from "../../domain/api-key.ts";
import { LIMITS } from "../../domain/limits.ts";
import type { MemoryStore } from "../../engine/memory-store.ts";
import { type McpOptions, mcpServer } from "./server.ts";

/** Serves one client on standard input and output, until it hangs up or the process is told to stop. */
export async function serveOnStdio(memory: MemoryStore, host: Required<Caller>, options: McpOptions): Promise<void> {
  const transport = new StdioServerTransport(process.stdin, process.stdout, { maxBufferSize: LIMITS.requestBytes });
  const connection = serveStdio(() => mcpServer(memory, host, options), {
    transport,
    onerror: ({ message }) => options.notify?.({ type: "warning", message }),
  });
  // The transport pauses its input when it gives up on a client.
  const hungUp = ["end", "close", "pause"].map((event) => once(process.stdin, event));
  await Promise.race([...hungUp, once(process, "SIGINT"), once(process, "SIGTERM")]);
  await connection.close();
}
