import { z } from "zod";
import { auditOptionsSchema } from "../engine/access/audit.ts";
import { consentSchema, shareSchema } from "../engine/access/permissions.ts";
import { feedbackSchema } from "../engine/feedback/feedback.ts";
import { maintainOptionsSchema } from "../engine/maintain/maintain.ts";
import { getOptionsSchema } from "../engine/read/get.ts";
import { ledgerOptionsSchema } from "../engine/read/ledger.ts";
import { listOptionsSchema } from "../engine/read/list.ts";
import { revisionsOptionsSchema } from "../engine/read/revisions.ts";
import { rejudgeOptionsSchema } from "../engine/rebuild/rejudge.ts";
import { replayOptionsSchema } from "../engine/rebuild/replay.ts";
import { revokeSchema, rollbackSchema } from "../engine/rebuild/undo.ts";
import { decideOptionsSchema, queueOptionsSchema } from "../engine/review/queue.ts";
import { resolveOptionsSchema } from "../engine/review/resolve.ts";
import { reviewOptionsSchema } from "../engine/review/review.ts";
import { contentSchema } from "../engine/write/remember.ts";
import { id, memoryOperations } from "./memories.ts";
import { onStore, onSubject } from "./operation.ts";

const verdict = z.strictObject({ id, ...reviewOptionsSchema.shape });

export const governanceOperations = {
  "review.list": onSubject({
    summary: "List the candidates that wait for review",
    effect: "read",
    input: listOptionsSchema.omit({ statuses: true, shelves: true, sharedBy: true, asOf: true }),
    run: ({ scope }, options) => scope.review.list(options),
  }),
  "review.inspect": {
    ...memoryOperations.get,
    summary: "Show a candidate with its evidence and what it would displace",
  },
  "review.approve": onSubject({
    summary: "Promote a held candidate",
    effect: "write",
    positional: ["id"],
    input: verdict,
    run: ({ scope }, { id, ...options }) => scope.review.approve(id, options),
  }),
  "review.edit": onSubject({
    summary: "Promote your own wording in place of a held candidate",
    effect: "write",
    positional: ["id", "text"],
    input: verdict.extend({ text: contentSchema.describe("Your wording") }),
    run: ({ scope }, { id, text, ...options }) => scope.review.edit(id, text, options),
  }),
  "review.reject": onSubject({
    summary: "Refuse a held candidate, so that its claim is not queued again",
    effect: "write",
    positional: ["id"],
    input: verdict,
    run: ({ scope }, { id, ...options }) => scope.review.reject(id, options),
  }),
  "review.erasures": onSubject({
    summary: "List the memories that an agent has asked to erase",
    effect: "read",
    input: getOptionsSchema,
    run: ({ scope }, options) => scope.review.erasures(options),
  }),
  "review.erase": onSubject({
    summary: "Erase a memory that an agent has asked to erase, for good",
    effect: "destroy",
    positional: ["id"],
    input: verdict.omit({ note: true }),
    run: ({ scope }, { id, ...options }) => scope.review.erase(id, options),
  }),
  "review.keep": onSubject({
    summary: "Keep a memory that an agent has asked to erase",
    effect: "write",
    positional: ["id"],
    input: verdict,
    run: ({ scope }, { id, ...options }) => scope.review.keep(id, options),
  }),
  "review.queue": onStore({
    summary: "List the candidates that wait for review, for every subject",
    effect: "read",
    input: queueOptionsSchema.omit({ tenant: true, subject: true }),
    run: ({ memory, reach }, options) => memory.review.queue({ ...reach, ...options }),
  }),
  "review.decide": onStore({
    summary: "Give many candidates one verdict, whoever they are for",
    effect: "write",
    positional: ["verdict"],
    input: decideOptionsSchema.omit({ tenant: true, subject: true }),
    run: ({ memory, reach }, options) => memory.review.decide({ ...reach, ...options }),
  }),
  revisions: onSubject({
    summary: "List the open disputes, and what replaced what",
    effect: "read",
    input: revisionsOptionsSchema,
    run: ({ scope }, options) => scope.revisions(options),
  }),
  resolve: onSubject({
    summary: "Say that two memories both hold, or that this one is right",
    effect: "write",
    positional: ["id", "other"],
    input: z.strictObject({ id, ...resolveOptionsSchema.shape }),
    run: ({ scope }, { id, ...options }) => scope.resolve(id, options),
  }),
  revoke: onSubject({
    summary: "Withdraw all that an origin or proposer caused",
    effect: "write",
    input: revokeSchema,
    run: ({ scope }, options) => scope.revoke(options),
  }),
  rollback: onSubject({
    summary: "Return a subject's memory to an earlier point",
    effect: "write",
    input: rollbackSchema,
    run: ({ scope }, options) => scope.rollback(options),
  }),
  replay: onSubject({
    summary: "Rebuild memory from the ledger, or try out a draft policy",
    effect: "write",
    input: replayOptionsSchema,
    run: ({ scope }, options) => scope.replay(options),
  }),
  rejudge: onSubject({
    summary: "Have the revision model compare a subject's memories again",
    effect: "write",
    input: rejudgeOptionsSchema,
    run: ({ scope }, options) => scope.rejudge(options),
  }),
  ledger: onSubject({
    summary: "Show what was said and done, whatever became of it",
    effect: "read",
    input: ledgerOptionsSchema,
    run: ({ scope }, options) => scope.ledger(options),
  }),
  origins: onSubject({
    summary: "Show what each origin and proposer has caused",
    effect: "read",
    input: z.strictObject({}),
    run: ({ scope }) => scope.origins(),
  }),
  feedback: onSubject({
    summary: "Record how the items of a recall should have counted",
    effect: "write",
    positional: ["run"],
    input: feedbackSchema,
    run: ({ scope }, labels) => scope.feedback(labels),
  }),
  audit: onSubject({
    summary: "Show what was recalled, for whom and under which policy",
    effect: "read",
    input: auditOptionsSchema,
    run: ({ scope }, options) => scope.audit(options),
  }),
  consent: onSubject({
    summary: "Record or withdraw the subject's consent to a purpose",
    effect: "write",
    positional: ["purpose"],
    input: consentSchema,
    run: ({ scope }, options) => scope.consent(options),
  }),
  share: onSubject({
    summary: "Let a team or agent in the same tenant read this subject's memory",
    effect: "write",
    positional: ["with"],
    input: shareSchema,
    run: ({ scope }, options) => scope.share(options),
  }),
  permissions: onSubject({
    summary: "Show the subject's consents and grants",
    effect: "read",
    input: z.strictObject({}),
    run: ({ scope }) => scope.permissions(),
  }),
  maintain: onSubject({
    summary: "Apply retention, and compress, hide and archive by use",
    effect: "destroy",
    input: maintainOptionsSchema,
    run: ({ scope }, options) => scope.maintain(options),
  }),
  archive: onSubject({
    summary: "Take a memory out of search and recall, and keep it",
    effect: "write",
    positional: ["id"],
    input: z.strictObject({ id }),
    run: ({ scope }, { id }) => scope.archive(id),
  }),
  unarchive: onSubject({
    summary: "Bring a hidden or archived memory back",
    effect: "write",
    positional: ["id"],
    input: z.strictObject({ id }),
    run: ({ scope }, { id }) => scope.unarchive(id),
  }),
};
