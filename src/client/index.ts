import type { MemoryStore } from "../engine/memory-store.ts";
import { remoteScope } from "./remote-scope.ts";
import { type ClientOptions, Transport } from "./transport.ts";

export { type ErrorCode, MemvouchError } from "../domain/errors.ts";
export type { ClientOptions };

/** The library's interface, less the work on the whole store that belongs to its operator. */
export type RemoteMemory = Pick<
  MemoryStore,
  "scope" | "subjects" | "stats" | "verify" | "calibrate" | "review" | "close"
>;

/** Opens a store that `memvouch serve` serves. It needs only `fetch`, and sends nothing until the first call. */
export async function openMemory(options: ClientOptions): Promise<RemoteMemory> {
  const transport = new Transport(options);
  return {
    scope: (owner) => remoteScope(transport, owner),
    subjects: (page) => transport.call("subjects", { ...page }),
    stats: (reach) => transport.call("stats", { ...reach }),
    verify: (reach) => transport.call("verify", { ...reach }),
    calibrate: (options) => transport.call("calibrate", { ...options }),
    review: {
      queue: (options) => transport.call("review.queue", { ...options }),
      decide: (options) => transport.call("review.decide", options),
    },
    close: async () => {},
  };
}
