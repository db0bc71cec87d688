import pg from "pg";
import { MemvouchError, messageOf } from "../../../domain/errors.ts";

/** By SQLSTATE, or by its class: https://www.postgresql.org/docs/current/errcodes-appendix.html. */
const REMEDIES: Readonly<Record<string, string>> = {
  "22P05": "Use a database whose encoding is UTF8",
  "28": "Check the user and password in the URL",
  "3D000": "Create the database, or correct its name in the URL",
  "42501": "Grant the user that right, or ask an administrator",
  "53100": "Free some space on the database's disk, then try again",
  "55P03": "Another writer holds the subject's lock. Let it finish, then try again",
};

/** Marks a failure of the driver, so that it is not mistaken for one of the work that it was running. */
export function explainFailure(error: unknown, name: string): MemvouchError {
  const state = error instanceof pg.DatabaseError ? (error.code ?? "") : "";
  const cause = error instanceof AggregateError ? error.errors[0] : error;
  const remedy = REMEDIES[state] ?? REMEDIES[state.slice(0, 2)] ?? "Check that the server is running, then try again";
  const code = state.startsWith("XX00") ? "STORE_DAMAGED" : "STORE_UNAVAILABLE";
  return new MemvouchError(code, `PostgreSQL at ${name} failed: ${messageOf(cause)}. ${remedy}.`, { cause: error });
}
