import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { z } from "zod";
import { messageOf } from "../../domain/errors.ts";

export interface EmbeddingEndpoint {
  /** The base URL for an OpenAI client. */
  readonly url: string;
  readonly key: string;
  close(): void;
}

type Embed = (texts: readonly string[]) => Promise<readonly ArrayLike<number>[]>;

const Body = z.object({
  input: z.union([z.string().transform((text) => [text]), z.array(z.string())]),
  encoding_format: z.enum(["float", "base64"]).default("float"),
});

/** Lends an embedder to another process, as OpenAI's `/embeddings` on loopback, so that every system gets the same one. */
export async function serveEmbeddings(embed: Embed): Promise<EmbeddingEndpoint> {
  const key = randomUUID();
  const server = createServer(async (request, response) => {
    const [status, body] = await answer(request, key, embed).catch((error: unknown) =>
      refusal(error instanceof z.ZodError || error instanceof SyntaxError ? 400 : 500, messageOf(error)),
    );
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    key,
    close: () => server.close().closeAllConnections(),
  };
}

async function answer(request: IncomingMessage, key: string, embed: Embed): Promise<[number, object]> {
  if (request.headers.authorization !== `Bearer ${key}`) return refusal(401, "Use MEMVOUCH_LAB_EMBED_KEY as the key.");
  if (request.url !== "/v1/embeddings") return refusal(404, "The lab serves /v1/embeddings only.");
  const { input, encoding_format } = Body.parse(await json(request));
  const data = (await embed(input)).map((vector, index) => ({
    object: "embedding",
    index,
    embedding:
      encoding_format === "base64"
        ? Buffer.from(Float32Array.from(vector).buffer).toString("base64")
        : Array.from(vector),
  }));
  return [200, { object: "list", model: "lab", data, usage: { prompt_tokens: 0, total_tokens: 0 } }];
}

function refusal(status: number, message: string): [number, object] {
  return [status, { error: { message } }];
}
