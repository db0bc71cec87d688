import type { ApiKey } from "../domain/api-key.ts";
import type { Scope } from "../domain/scope.ts";
import type { Instant } from "../domain/time.ts";

export interface KeyRecords {
  add(key: ApiKey, digest: string): Promise<void>;
  byDigest(digest: string): Promise<ApiKey | undefined>;
  list(): Promise<ApiKey[]>;
  revoke(id: string, at: string): Promise<void>;
}

/** A request that came with an idempotency key. */
export interface RequestRecord {
  readonly id: string;
  /** A digest of what was asked, to tell a retry from another request under the same key. */
  readonly fingerprint: string;
  readonly at: Instant;
  /** Any erasure in the scope erases its stored replies, since they can quote memories. */
  readonly state: "running" | "done" | "erased";
  readonly reply?: string;
}

export interface RequestRecords {
  /** Adds the record, or returns the one that has its id. It first drops those past the given times. */
  claim(
    scope: Scope,
    record: RequestRecord,
    drop: { runningBefore: Instant; before: Instant },
  ): Promise<RequestRecord | undefined>;
  /** Stores a running request's reply. With none, it frees the id for another try. */
  settle(scope: Scope, id: string, reply: string | undefined): Promise<void>;
}
