import type { Notice } from "../domain/notice.ts";
import type { Policy } from "../domain/policy.ts";

/** What the builder's thread is started with. */
export interface BuilderData {
  readonly url: string;
  readonly policy: Policy;
  /** The id of the embedder, which stays on the main thread and is called through messages. */
  readonly embedder?: string;
}

export type ToBuilder =
  | { readonly type: "wake" | "stop" }
  | { readonly type: "embedded"; readonly vectors: readonly ArrayLike<number>[] }
  | { readonly type: "failed"; readonly message: string };

export type FromBuilder = { readonly type: "embed"; readonly texts: readonly string[] } | Notice;
