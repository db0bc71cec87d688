import type { Page } from "../domain/input.ts";
import type { Policy } from "../domain/policy.ts";
import type { Scope } from "../domain/scope.ts";
import { type AuditedRun, type AuditOptions, audit } from "./access/audit.ts";
import {
  type ConsentOptions,
  consent,
  type Permissions,
  permissions,
  type ShareOptions,
  share,
} from "./access/permissions.ts";
import { underCurrentPolicy } from "./access/policy-in-force.ts";
import type { Engine } from "./engine.ts";
import { type Erased, type ForgetTarget, forget } from "./erase/forget.ts";
import { type ErasureRequest, erasureRequests, grantErasure, refuseErasure } from "./erase/review-requests.ts";
import { type ExtractedReceipt, extractUnread } from "./extract/extract.ts";
import { type Feedback, feedback } from "./feedback/feedback.ts";
import { archive, unarchive } from "./maintain/archive.ts";
import { type MaintainOptions, type Maintenance, maintain } from "./maintain/maintain.ts";
import { observe } from "./observe.ts";
import { type GetOptions, get, history, type MemoryDetail } from "./read/get.ts";
import { type LedgerEntry, type LedgerOptions, ledger } from "./read/ledger.ts";
import { type ListOptions, list } from "./read/list.ts";
import type { ListedMemory } from "./read/listing.ts";
import { type OriginSummary, origins } from "./read/origins.ts";
import { type OverviewResult, type ProfileOptions, profile, type RecapOptions, recap } from "./read/overview.ts";
import { type Explanation, explain, type RecallOptions, type RecallResult, recall } from "./read/recall.ts";
import { type Revision, type RevisionsOptions, revisions } from "./read/revisions.ts";
import { type SearchOptions, type SearchResult, search } from "./read/search.ts";
import type { ChangeReport } from "./rebuild/changes.ts";
import { type RejudgeOptions, rejudge } from "./rebuild/rejudge.ts";
import { type ReplayOptions, replay } from "./rebuild/replay.ts";
import { type RevokeOptions, type RollbackOptions, revoke, rollback } from "./rebuild/undo.ts";
import { pin, unpin } from "./review/pins.ts";
import { type ResolveOptions, resolve } from "./review/resolve.ts";
import { edit, type ReviewOptions, review } from "./review/review.ts";
import { type CorrectOptions, correct } from "./write/correct.ts";
import { type Edition, supersede } from "./write/edition.ts";
import {
  getNote,
  listNotes,
  type Note,
  type NoteAddress,
  type NoteInput,
  noteVersions,
  setNote,
} from "./write/notes.ts";
import { type ProposalInput, propose } from "./write/propose.ts";
import { type Reassignment, reassign } from "./write/reassign.ts";
import type { Receipt } from "./write/receipt.ts";
import { type ApiInput, type RememberOptions, remember } from "./write/remember.ts";

/** One subject's memory. Nothing done through it can read or change another's, except by a grant. */
export interface ScopedMemory {
  /** Stores messages, and resolves once they are durable and recallable. A string is one user message. */
  remember(messages: ApiInput, options?: RememberOptions): Promise<Receipt>;
  /** What belongs in a prompt for this request, which may be nothing. */
  recall(request: string, options?: RecallOptions): Promise<RecallResult>;
  /** A recall, with every score and every reason for a drop. */
  explain(request: string, options?: RecallOptions): Promise<Explanation>;
  /** What holds now about the subject, rules and limits first. Its text changes only when memory does. */
  profile(options?: ProfileOptions): Promise<OverviewResult>;
  /** What was said in the last conversation, in a named one, or in a period. */
  recap(options?: RecapOptions): Promise<OverviewResult>;
  /** Has a memory served with every request, until it is replaced or unpinned. */
  pin(id: string, options?: GetOptions): Promise<ListedMemory>;
  unpin(id: string, options?: GetOptions): Promise<ListedMemory>;
  /** A ranked look-up, for tools and people. Superseded items may appear, marked. */
  search(query: string, options?: SearchOptions): Promise<SearchResult>;
  /** One memory with its evidence and the gate's decision. */
  get(id: string, options?: GetOptions): Promise<MemoryDetail | undefined>;
  list(options?: ListOptions): Promise<Page<ListedMemory>>;
  /** Every version of what a memory states, oldest first. */
  history(id: string, options?: GetOptions): Promise<{ items: ListedMemory[] }>;
  /** Adds evidence that takes a memory's place. Nothing is overwritten. */
  correct(id: string, text: string, options?: CorrectOptions): Promise<Receipt>;
  /** The open disputes, and what replaced what. */
  revisions(options?: RevisionsOptions): Promise<Page<Revision>>;
  /** Says that two memories both hold after all, or that this one is right and the other is not. */
  resolve(id: string, options: ResolveOptions): Promise<{ items: ListedMemory[] }>;
  /** Erases content and all that derives from it, for good. */
  forget(target: ForgetTarget): Promise<Erased>;

  /** Puts what a model or an agent wrote before the gate, which checks it against the evidence that it cites. */
  propose(proposals: ProposalInput | readonly ProposalInput[]): Promise<Receipt>;
  /** Has the language model read what it has not: what it failed on, what was deferred, and what came before it. */
  extract(): Promise<ExtractedReceipt>;
  /** Says which passages a document has now. Its others are superseded. */
  supersede(edition: Edition): Promise<{ superseded: number }>;
  /** Mends a wrong choice of which named speaker is the user. */
  reassign(refs: Reassignment): Promise<{ reassigned: number }>;
  /** What was said and done, whatever became of it. */
  ledger(options?: LedgerOptions): Promise<Page<LedgerEntry>>;
  /** What each origin and proposer has caused. */
  origins(): Promise<{ items: OriginSummary[] }>;
  readonly notes: Notes;

  readonly review: ReviewQueue;
  /** Withdraws all that an origin or proposer has caused, and restores what that had superseded. */
  revoke(options: RevokeOptions): Promise<ChangeReport>;
  /** Returns to an earlier point, as a new event on the ledger. */
  rollback(options: RollbackOptions): Promise<ChangeReport>;
  /** Rebuilds memory from the ledger, or shows what a draft policy would change. */
  replay(options?: ReplayOptions): Promise<ChangeReport>;
  /** Has the revision model compare all memories again, as after an upgrade, and says what changed. */
  rejudge(options?: RejudgeOptions): Promise<ChangeReport>;
  /** Records how the items of a recall should have counted, and how the answer used them. */
  feedback(feedback: Feedback): Promise<{ labelled: number }>;
  /** What was recalled, for whom and under which policy. */
  audit(options?: AuditOptions): Promise<Page<AuditedRun>>;
  consent(options: ConsentOptions): Promise<Permissions>;
  /** Lets another subject of this tenant read with the option `sharedBy`. */
  share(options: ShareOptions): Promise<Permissions>;
  permissions(): Promise<Permissions>;
  /** The policy that the store keeps now. A server does not give its policy out, so the HTTP client lacks this. */
  policy?(): Promise<Policy>;
  /** Applies retention, and compresses, hides and archives by use. */
  maintain(options?: MaintainOptions): Promise<Maintenance>;
  archive(id: string): Promise<ListedMemory>;
  unarchive(id: string): Promise<ListedMemory>;
}

/** The candidates that the gate held, and the erasures that the policy held. */
export interface ReviewQueue {
  list(options?: Omit<ListOptions, "statuses">): Promise<Page<ListedMemory>>;
  /** One with its evidence and what it would displace, as `get` gives it. */
  inspect(id: string, options?: GetOptions): Promise<MemoryDetail | undefined>;
  approve(id: string, options: ReviewOptions): Promise<ListedMemory>;
  /** Approves the reviewer's wording in its place. */
  edit(id: string, text: string, options: ReviewOptions): Promise<ListedMemory>;
  reject(id: string, options: ReviewOptions): Promise<ListedMemory>;
  /** The memories that an agent has asked to erase. */
  erasures(options?: GetOptions): Promise<{ items: ErasureRequest[] }>;
  /** Carries out such an erasure, for good. */
  erase(id: string, options: Omit<ReviewOptions, "note">): Promise<Erased>;
  /** Refuses such an erasure. */
  keep(id: string, options: ReviewOptions): Promise<ListedMemory>;
}

/** Values kept on the ledger beside the memories. They are versioned, exported and erased with them, and never recalled. */
export interface Notes {
  set(note: NoteInput): Promise<Note | undefined>;
  get(address: NoteAddress): Promise<Note | undefined>;
  list(collection: string): Promise<{ items: Note[] }>;
  /** Every value that a note has had, oldest first. */
  versions(address: NoteAddress): Promise<{ items: Note[] }>;
}

type UseCase<Input extends unknown[], Output> = (engine: Engine, scope: Scope, ...input: Input) => Promise<Output>;

export function scopedMemory(engine: Engine, scope: Scope): ScopedMemory {
  const bind =
    <Input extends unknown[], Output>(useCase: UseCase<Input, Output>) =>
    (...input: Input): Promise<Output> =>
      engine.work.run(async () => useCase(await underCurrentPolicy(engine), scope, ...input));
  const observed = <Input extends unknown[], Output>(
    name: "remember" | "recall" | "search",
    useCase: UseCase<Input, Output>,
  ): ((...input: Input) => Promise<Output>) =>
    bind((current, _scope, ...input: Input) => observe(current, scope, name, () => useCase(current, scope, ...input)));
  return {
    remember: observed("remember", remember),
    recall: observed("recall", recall),
    explain: observed("recall", explain),
    search: observed("search", search),
    profile: observed("recall", profile),
    recap: observed("recall", recap),
    pin: bind(pin),
    unpin: bind(unpin),
    get: bind(get),
    list: bind(list),
    history: bind(history),
    correct: bind(correct),
    revisions: bind(revisions),
    resolve: bind(resolve),
    forget: bind(forget),
    propose: bind(propose),
    extract: bind(extractUnread),
    supersede: bind(supersede),
    reassign: bind(reassign),
    ledger: bind(ledger),
    origins: bind(origins),
    notes: { set: bind(setNote), get: bind(getNote), list: bind(listNotes), versions: bind(noteVersions) },
    review: {
      list: (options) => bind(list)({ ...options, statuses: ["held"] }),
      inspect: bind(get),
      approve: (id, options) => bind(review)(id, "approved", options),
      edit: bind(edit),
      reject: (id, options) => bind(review)(id, "rejected", options),
      erasures: bind(erasureRequests),
      erase: bind(grantErasure),
      keep: bind(refuseErasure),
    },
    revoke: bind(revoke),
    rollback: bind(rollback),
    replay: bind(replay),
    rejudge: bind(rejudge),
    feedback: bind(feedback),
    audit: bind(audit),
    consent: bind(consent),
    share: bind(share),
    permissions: bind(permissions),
    policy: bind(async ({ policy }) => structuredClone(policy)),
    maintain: bind(maintain),
    archive: bind(archive),
    unarchive: bind(unarchive),
  };
}
