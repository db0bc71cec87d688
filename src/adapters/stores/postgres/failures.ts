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

/** Failures of TLS have no SQLSTATE of their own. These go by the words of Node, pg and the server. */
const TLS_REMEDIES: readonly (readonly [RegExp, string])[] = [
  [
    /^E[A-Z]+: .*, open '/,
    "Give sslrootcert, sslcert and sslkey as paths of files. For a public authority, leave sslrootcert out",
  ],
  [/does not match certificate/, "Connect by a name that the certificate holds"],
  [/certificate has expired/, "Renew the server's certificate"],
  [
    /self.signed certificate|unable to (verify|get).* certificate/,
    "Unlike psql, this driver verifies the server under sslmode=require. Add sslrootcert=FILE to the URL, with your provider's certificate authority, or use sslmode=no-verify to encrypt without verifying",
  ],
  [/does not support SSL/, "Turn on TLS in the server, or put sslmode=disable in the URL"],
  [/no encryption|SSL off|sslmode=require/, "If the server takes only TLS, add sslmode=verify-full to the URL"],
];

/** Marks a failure of the driver, so that it is not mistaken for one of the work that it was running. */
export function explainPostgresFailure(error: unknown, name: string): MemvouchError {
  const state = error instanceof pg.DatabaseError ? (error.code ?? "") : "";
  const cause = error instanceof AggregateError ? error.errors[0] : error;
  const forTls = /^(28|$)/.test(state) ? TLS_REMEDIES.find(([words]) => words.test(messageOf(cause)))?.[1] : undefined;
  const remedy =
    forTls ?? REMEDIES[state] ?? REMEDIES[state.slice(0, 2)] ?? "Check that the server is running, then try again";
  const code = state.startsWith("XX00") ? "STORE_DAMAGED" : "STORE_UNAVAILABLE";
  return new MemvouchError(code, `PostgreSQL at ${name} failed: ${messageOf(cause)}. ${remedy}.`, { cause: error });
}
