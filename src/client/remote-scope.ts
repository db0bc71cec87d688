import type { MemvouchError } from "../domain/errors.ts";
import type { Message } from "../domain/message.ts";
import type { MemoryDetail } from "../engine/read/get.ts";
import type { ScopedMemory } from "../engine/scoped-memory.ts";
import type { OperationName, OutputOf } from "../operations/table.ts";
import type { Transport } from "./transport.ts";

export function remoteScope(transport: Transport, owner: { tenant?: string; subject: string }): ScopedMemory {
  const call = <Name extends OperationName>(name: Name, input?: object): Promise<OutputOf<Name>> =>
    transport.call(name, { ...input, ...owner });
  const unlessMissing = (error: MemvouchError): MemoryDetail | undefined => {
    if (error.code === "NOT_FOUND") return undefined;
    throw error;
  };
  return {
    remember: (input, labels) =>
      call("remember", {
        ...labels,
        ...(typeof input === "string" ? { content: input } : { messages: [input].flat() as Message[] }),
      }),
    recall: (query, options) => call("recall", { ...options, query }),
    explain: (query, options) => call("explain", { ...options, query }),
    search: (query, options) => call("search", { ...options, query }),
    profile: (options) => call("profile", options),
    recap: (options) => call("recap", options),
    pin: (id, options) => call("pin", { ...options, id }),
    unpin: (id, options) => call("unpin", { ...options, id }),
    get: (id, options) => call("get", { ...options, id }).catch(unlessMissing),
    list: (options) => call("list", options),
    history: (id, options) => call("history", { ...options, id }),
    correct: (id, text, options) => call("correct", { ...options, id, text }),
    revisions: (options) => call("revisions", options),
    resolve: (id, options) => call("resolve", { ...options, id }),
    forget: (target) => call("forget", target),
    propose: (proposals) => call("propose", { proposals: [proposals].flat() }),
    extract: () => call("extract"),
    reassign: (refs) => call("reassign", refs),
    supersede: (edition) => call("supersede", edition),
    ledger: (options) => call("ledger", options),
    origins: () => call("origins"),
    notes: {
      set: async (note) => (await call("notes.set", note)).note,
      get: async (address) => (await call("notes.get", address)).note,
      list: (collection) => call("notes.list", { collection }),
      versions: (address) => call("notes.versions", address),
    },
    review: {
      list: (options) => call("review.list", options),
      inspect: (id, options) => call("review.inspect", { ...options, id }).catch(unlessMissing),
      approve: (id, options) => call("review.approve", { ...options, id }),
      edit: (id, text, options) => call("review.edit", { ...options, id, text }),
      reject: (id, options) => call("review.reject", { ...options, id }),
      erasures: (options) => call("review.erasures", { ...options }),
      erase: (id, options) => call("review.erase", { ...options, id }),
      keep: (id, options) => call("review.keep", { ...options, id }),
    },
    revoke: (options) => call("revoke", options),
    rollback: (options) => call("rollback", options),
    replay: (options) => call("replay", options),
    rejudge: (options) => call("rejudge", options),
    feedback: (labels) => call("feedback", labels),
    audit: (options) => call("audit", options),
    consent: (options) => call("consent", options),
    share: (options) => call("share", options),
    permissions: () => call("permissions"),
    maintain: (options) => call("maintain", options),
    archive: (id) => call("archive", { id }),
    unarchive: (id) => call("unarchive", { id }),
  };
}
