import type { Context, MiddlewareHandler } from "hono";
import type { ApiKey } from "../../domain/api-key.ts";
import { MemvouchError } from "../../domain/errors.ts";
import { LIMITS } from "../../domain/limits.ts";
import type { MemoryStore } from "../../engine/memory-store.ts";
import { problem } from "./problem.ts";

/** What a route behind `keyed` can count on. */
export interface Keyed {
  Variables: { caller: ApiKey };
}

const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

function urlOf(text: string): URL | undefined {
  return URL.canParse(text) ? new URL(text) : undefined;
}

/** Refuses requests that a web page could make a browser send here, directly or by rebinding its own name. */
export function ownSiteOnly(otherHosts: readonly string[]): MiddlewareHandler {
  const names = new Set([...LOOPBACK, ...otherHosts.map((host) => urlOf(`http://${host}`)?.hostname)]);
  return async (context, next) => {
    const host = urlOf(`http://${context.req.header("host") ?? new URL(context.req.url).host}`);
    if (!host || !names.has(host.hostname)) {
      return problem(
        "FORBIDDEN",
        "This server does not answer to that Host. Start it with --allowed-hosts to add a name.",
      );
    }
    const origin = context.req.header("origin");
    if (origin !== undefined && urlOf(origin)?.host !== host.host) {
      return problem("FORBIDDEN", "Pages from other origins may not call this server. Call it from your own server.");
    }
    return next();
  };
}

/** Needs a key, and holds each key to a rate, with bursts of up to a minute's worth. */
export function keyed(memory: MemoryStore, requestsPerMinute: number): MiddlewareHandler<Keyed> {
  const buckets = new Map<string, { left: number; at: number }>();
  return async (context, next) => {
    // "Token" is what mem0's clients send.
    const key = /^(?:Bearer|Token) +(\S+)$/i.exec(context.req.header("authorization") ?? "")?.[1];
    const caller = key === undefined ? undefined : await memory.keys.authenticate(key);
    if (!caller) {
      const cause = key === undefined ? "No key was sent" : "The key is unknown or revoked";
      return problem(
        "UNAUTHENTICATED",
        `${cause}. Send "Authorization: Bearer KEY", with a key from \`memvouch keys create\`.`,
      );
    }
    const at = performance.now();
    const bucket = buckets.get(caller.id) ?? { left: requestsPerMinute, at };
    const left = Math.min(requestsPerMinute, bucket.left + ((at - bucket.at) / 60_000) * requestsPerMinute);
    if (left < 1) {
      const refusal = problem(
        "BUSY",
        `This key is limited to ${requestsPerMinute} requests a minute. Wait, or batch your messages.`,
      );
      refusal.headers.set("retry-after", String(Math.ceil(((1 - left) * 60) / requestsPerMinute)));
      return refusal;
    }
    buckets.set(caller.id, { left: left - 1, at });
    context.set("caller", caller);
    context.header("cache-control", "no-store");
    return next();
  };
}

function checkSize(bytes: number): void {
  if (bytes <= LIMITS.requestBytes) return;
  throw new MemvouchError(
    "LIMIT_EXCEEDED",
    `A request's body is limited to ${LIMITS.requestBytes / 1e6} MB. Split it, or send it to import.`,
  );
}

/** Refuses a body that says it is too large, before any of it is read. */
export const withinBodyLimit: MiddlewareHandler = (context, next) => {
  checkSize(Number(context.req.header("content-length") ?? 0));
  return next();
};

/** A request's JSON body. An empty one counts as an empty object. */
export async function jsonBody(context: Context): Promise<unknown> {
  const pieces: Uint8Array[] = [];
  let size = 0;
  for await (const piece of context.req.raw.body ?? []) {
    size += piece.length;
    checkSize(size);
    pieces.push(piece);
  }
  const bytes = Buffer.concat(pieces);
  try {
    return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes).trim() || "{}");
  } catch (cause) {
    throw new MemvouchError("INVALID_INPUT", "The body is not valid JSON in UTF-8. Send one JSON object.", { cause });
  }
}
