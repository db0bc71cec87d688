import type { KeyRole } from "../../../domain/api-key.ts";
import type { EntryType } from "../../../domain/entry.ts";
import type { Outcome } from "../../../domain/memory.ts";
import type { RequestRecord } from "../../../ports/server-records.ts";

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
    epoch: number;
    embedder: string | null;
    dimensions: number | null;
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
    version: number;
    outcome: Outcome;
    detail: string;
    /** In the form that the dialect gives it. */
    embedding: unknown;
  };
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
  usage: { scope: string; memory: string; uses: number; used_at: number };
}
