/** Each code is described in docs/errors.md. */
export const ERROR_CODES = [
  "INVALID_INPUT",
  "LIMIT_EXCEEDED",
  "NOT_FOUND",
  "CONFLICT",
  "UNAUTHENTICATED",
  "FORBIDDEN",
  "BUSY",
  "INVALID_POLICY",
  "UNREADABLE_FILE",
  "EMBEDDER_MISMATCH",
  "MODEL_UNAVAILABLE",
  "MODEL_FAILED",
  "STORE_NEWER",
  "STORE_FOREIGN",
  "STORE_DAMAGED",
  "STORE_UNAVAILABLE",
  "TIMED_OUT",
  "CLOSED",
  "INTERNAL",
] as const;

export type ErrorCode = (typeof ERROR_CODES)[number];

/** The one error that memvouch throws. Its message names the cause and the remedy. */
export class MemvouchError extends Error {
  override readonly name = "MemvouchError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
