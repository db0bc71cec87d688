import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/** A server on loopback for the length of one test. What `answer` returns is sent as JSON. */
export async function serve(answer: (request: IncomingMessage, response: ServerResponse, body) => unknown) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = JSON.parse((await text(request)) || "null");
    requests.push({ url: request.url, headers: request.headers, body });
    const reply = answer(request, response, body);
    if (reply) response.end(JSON.stringify(reply));
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => {
    server.close().closeAllConnections();
  });
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests };
}
