import type { KeyRole } from "../../../domain/api-key.ts";
import type { EntryType } from "../../../domain/entry.ts";
import type { Outcome } from "../../../domain/memory.ts";
import type { RequestRecord } from "../../../ports/server-records.ts";
import type { Metric } from "../../../util/tally.ts";

export interface Tables {
  settings: { name: string; value: string };
  scopes: {
    scope: string;
    tenant: string;
    subject: string | null;
    seq: number;
    hash: string;
    built: number;
    version: number;
    erased: number;
    embedder: string | null;
    dimensions: number | null;
    floor: number | null;
    /** Until this time, one process has the job of making memories from the scope's deferred entries. */
    claimed_until: number;
  };
  ledger: {
    scope: string;
    seq: number;
    id: string;
    type: EntryType;
    recorded_at: number;
    ref_digest: string | null;
    payload: string | null;
    salt: string | null;
    digest: string;
    hash: string;
  };
  memories: {
    scope: string;
    seq: number;
    start: number;
    outcome: Outcome;
    detail: string;
    /** In the form that the dialect gives it. */
    embedding: unknown;
  };
  lists: { scope: string; key: number; chunk: number; width: number; padding: Uint8Array | null; bytes: Uint8Array };
  runs: { scope: string; id: string; at: number; detail: string; words: string | null };
  requests: {
    scope: string;
    id: string;
    fingerprint: string;
    at: number;
    state: RequestRecord["state"];
    reply: string | null;
  };
  keys: {
    digest: string;
    id: string;
    name: string;
    role: KeyRole;
    tenant: string;
    subject: string | null;
    created_at: string;
    revoked_at: string | null;
  };
  tallies: { scope: string; day: number; name: Metric; bucket: number; count: number; total: number };
  usage: { scope: string; memory: string; uses: number; used_at: number };
}

export const PRIMARY_KEYS: { readonly [Table in keyof Tables]: readonly (keyof Tables[Table])[] } = {
  scopes: ["scope"],
  ledger: ["scope", "seq"],
  memories: ["scope", "seq", "start"],
  lists: ["scope", "key", "chunk"],
  runs: ["scope", "id"],
  usage: ["scope", "memory"],
  tallies: ["scope", "day", "name", "bucket"],
  requests: ["scope", "id"],
  settings: ["name"],
  keys: ["digest"],
};

const TABLES = Object.keys(PRIMARY_KEYS) as (keyof Tables)[];
export const SCOPED_TABLES = TABLES.filter((table) => PRIMARY_KEYS[table][0] === "scope");
/** The tables that belong to no scope. They are small, and are read before the scope is known. */
export const SHARED_TABLES = TABLES.filter((table) => !SCOPED_TABLES.includes(table));
