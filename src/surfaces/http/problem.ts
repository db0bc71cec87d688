import { STATUS_CODES } from "node:http";
import type { ErrorCode } from "../../domain/errors.ts";

export const STATUS_FOR: Readonly<Record<ErrorCode, number>> = {
  INVALID_INPUT: 400,
  INVALID_POLICY: 400,
  UNREADABLE_FILE: 400,
  UNAUTHENTICATED: 401,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  CONFLICT: 409,
  LIMIT_EXCEEDED: 413,
  BUSY: 429,
  INTERNAL: 500,
  EMBEDDER_MISMATCH: 500,
  STORE_NEWER: 500,
  STORE_FOREIGN: 500,
  STORE_DAMAGED: 500,
  MODEL_FAILED: 502,
  MODEL_UNAVAILABLE: 503,
  STORE_UNAVAILABLE: 503,
  CLOSED: 503,
  TIMED_OUT: 504,
};

/** An error as RFC 9457 describes it, with memvouch's code added. */
export function problem(code: ErrorCode, detail: string): Response {
  const status = STATUS_FOR[code];
  const headers = new Headers({ "content-type": "application/problem+json" });
  if (status === 401) headers.set("www-authenticate", "Bearer");
  if (status === 429 || status === 503) headers.set("retry-after", "1");
  return new Response(JSON.stringify({ type: "about:blank", title: STATUS_CODES[status], status, detail, code }), {
    status,
    headers,
  });
}
