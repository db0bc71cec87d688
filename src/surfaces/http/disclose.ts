import { MemvouchError, messageOf } from "../../domain/errors.ts";
import type { Notify } from "../../domain/notice.ts";
import { STATUS_FOR } from "./problem.ts";

/** What a caller is told of a failure. A fault of the server's can name paths and hosts, so that goes to the log. */
export function disclose(error: unknown, what: string, notify?: Notify): MemvouchError {
  const known = error instanceof MemvouchError ? error : undefined;
  if (known && (STATUS_FOR[known.code] < 500 || known.code === "TIMED_OUT")) return known;
  const cause = !known && error instanceof Error ? error.stack : messageOf(error);
  notify?.({ type: "warning", message: `${what} failed: ${cause}` });
  return new MemvouchError(known?.code ?? "INTERNAL", "The server could not do this. Its log has the cause.");
}
