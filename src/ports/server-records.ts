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
  /** When it was first tried. */
  readonly at: Instant;
  /** Any erasure in the scope erases its stored replies, since they can quote memories. */
  readonly state: "running" | "failed" | "done" | "erased";
  readonly reply?: string;
}

/** Says which try is running a request, and until when it is taken to be alive. */
export interface Lease {
  readonly holder: string;
  readonly until: Instant;
}

export interface RequestRecords {
  /**
   * Adds the record, or takes up an earlier try that failed or whose lease has lapsed. Otherwise it gives the record that
   * stands in the way. It first drops those from before `before`.
   */
  claim(
    scope: Scope,
    record: RequestRecord,
    lease: Lease,
    limits: { hasLapsed(lease: Lease): boolean; before: Instant },
  ): Promise<{ isClaimed: boolean; record: RequestRecord }>;
  renew(scope: Scope, id: string, lease: Lease): Promise<void>;
  /** Stores the reply of the try that holds the lease. With none, it frees the id for another try. */
  settle(scope: Scope, id: string, holder: string, reply: string | undefined): Promise<void>;
}
