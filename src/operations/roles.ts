import { type Caller, KEY_ROLES, type KeyRole } from "../domain/api-key.ts";
import { MemvouchError } from "../domain/errors.ts";
import type { OperationName } from "./table.ts";

const EVERYONE = KEY_ROLES;
const WRITERS = ["agent", "app", "admin"] as const;
const OVERSEERS = ["app", "reviewer", "admin"] as const;
const OWNERS = ["app", "admin"] as const;
const REVIEWERS = ["reviewer", "admin"] as const;

/** Who may call each operation from outside the process. */
export const ROLES_FOR: Readonly<Record<OperationName | "import" | "export", readonly KeyRole[]>> = {
  recall: EVERYONE,
  search: EVERYONE,
  explain: EVERYONE,
  profile: EVERYONE,
  recap: EVERYONE,
  pin: WRITERS,
  unpin: WRITERS,
  list: EVERYONE,
  get: EVERYONE,
  history: EVERYONE,
  revisions: EVERYONE,
  remember: WRITERS,
  propose: WRITERS,
  correct: WRITERS,
  forget: WRITERS,
  import: OWNERS,
  extract: OWNERS,
  supersede: OWNERS,
  reassign: OWNERS,
  consent: OWNERS,
  share: OWNERS,
  archive: OWNERS,
  unarchive: OWNERS,
  "notes.set": OWNERS,
  "notes.get": OWNERS,
  "notes.list": OWNERS,
  "notes.versions": OWNERS,
  ledger: OVERSEERS,
  origins: OVERSEERS,
  audit: OVERSEERS,
  permissions: OVERSEERS,
  subjects: OVERSEERS,
  feedback: OVERSEERS,
  calibrate: OVERSEERS,
  stats: OVERSEERS,
  verify: OVERSEERS,
  "review.list": OVERSEERS,
  resolve: OVERSEERS,
  "review.queue": OVERSEERS,
  "review.decide": REVIEWERS,
  "review.inspect": OVERSEERS,
  "review.approve": REVIEWERS,
  "review.edit": REVIEWERS,
  "review.reject": REVIEWERS,
  "review.erasures": OVERSEERS,
  "review.erase": REVIEWERS,
  "review.keep": REVIEWERS,
  revoke: REVIEWERS,
  rollback: ["admin"],
  replay: ["admin"],
  rejudge: ["admin"],
  maintain: ["admin"],
  export: ["admin"],
  // No key may call it: it acts on every tenant, and a key is limited to one.
  reindex: [],
};

export function forbidden(message: string): MemvouchError {
  return new MemvouchError("FORBIDDEN", message);
}

export function authorize({ role }: Caller, name: keyof typeof ROLES_FOR): void {
  const roles = ROLES_FOR[name];
  if (roles.includes(role)) return;
  const remedy = roles.length > 0 ? `Use one with the role ${roles.join(" or ")}` : "Run it from the command line";
  throw forbidden(`A key with the role ${role} may not call ${name}. ${remedy}.`);
}

/** Whether a caller is believed when it says who spoke or who is asking. */
export function speaksForOthers({ role }: Caller): boolean {
  return OWNERS.some((owner) => owner === role);
}

/** For a call on a whole tenant: the one subject that the key or the call limits it to, if any. */
export function onlySubjectFor(caller: Caller, named: string | undefined): string | undefined {
  return (caller.subject ?? named) && subjectFor(caller, named);
}

/** The subject that a call is about: the one that the key is bound to, or else the one that the call names. */
export function subjectFor(caller: Caller, named: string | undefined): string {
  if (caller.subject !== undefined && (named ?? caller.subject) !== caller.subject) {
    throw forbidden("This key is bound to another subject. Leave the subject out, or use another key.");
  }
  const subject = caller.subject ?? named;
  if (subject === undefined)
    throw new MemvouchError("INVALID_INPUT", "subject: is missing. Say whose memory this is about.");
  return subject;
}
