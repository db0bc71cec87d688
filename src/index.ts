export { loadPolicy } from "./adapters/policy-file.ts";
export type { Access } from "./domain/access.ts";
export type { ApiKey, KeyRole } from "./domain/api-key.ts";
export type { EntryType, Shelf } from "./domain/entry.ts";
export { ERROR_CODES, type ErrorCode, MemvouchError } from "./domain/errors.ts";
export type { Page } from "./domain/input.ts";
export type { Influence, Item, MemoryView, RecalledItem, Source, Status } from "./domain/item.ts";
export { LIMITS } from "./domain/limits.ts";
export type { Outcome, Trust } from "./domain/memory.ts";
export type { ApiMessage, Json, Labels, Message, Metadata, Role } from "./domain/message.ts";
export type { Notice, Notify } from "./domain/notice.ts";
export type { Policy, PolicyInput } from "./domain/policy.ts";
export type { Kind, Span } from "./domain/proposal.ts";
export type { Comparison, PairVerdict, Relation } from "./domain/revision.ts";
export type { TraceEntry } from "./domain/trace.ts";
export type { CalibrateOptions, Calibration } from "./engine/admin/calibrate.ts";
export type { ExportLine } from "./engine/admin/export-format.ts";
export type { KeyOptions } from "./engine/admin/keys.ts";
export type { Reindexed } from "./engine/admin/reindex.ts";
export type { Restored } from "./engine/admin/restore.ts";
export type { Reach, Subject, SubjectsOptions } from "./engine/admin/scopes.ts";
export type { Costs, DayStats, Latency, Stats } from "./engine/admin/stats.ts";
export type { Verification } from "./engine/admin/verify.ts";
export type { ExtractedReceipt } from "./engine/extract/extract.ts";
export type { Extraction, Spend } from "./engine/extract/extraction.ts";
export type { AuditedRun, AuditOptions } from "./engine/govern/audit.ts";
export type { Change, ChangeReport } from "./engine/govern/changes.ts";
export type { ErasureRequest } from "./engine/govern/erasure-review.ts";
export type { Feedback } from "./engine/govern/feedback.ts";
export type { Erased, ForgetTarget } from "./engine/govern/forget.ts";
export type { MaintainOptions, Maintenance } from "./engine/govern/maintain.ts";
export type { ConsentOptions, Permissions, ShareOptions } from "./engine/govern/permissions.ts";
export type { RejudgeOptions } from "./engine/govern/rejudge.ts";
export type { ReplayOptions } from "./engine/govern/replay.ts";
export type { ResolveOptions } from "./engine/govern/resolve.ts";
export type { ReviewOptions } from "./engine/govern/review.ts";
export type { DecideOptions, Decisions, QueuedMemory, QueueOptions } from "./engine/govern/review-queue.ts";
export type { RevokeOptions, RollbackOptions } from "./engine/govern/undo.ts";
export type { Keys, MemoryStore, TenantReview } from "./engine/memory-store.ts";
export type { Staleness } from "./engine/read/freshness.ts";
export type { GetOptions, MemoryDetail } from "./engine/read/get.ts";
export type { LedgerEntry, LedgerMessage, LedgerOptions } from "./engine/read/ledger.ts";
export type { ListOptions } from "./engine/read/list.ts";
export type { ListedMemory } from "./engine/read/listing.ts";
export type { OriginSummary } from "./engine/read/origins.ts";
export type { OverviewResult, ProfileOptions, RecapOptions } from "./engine/read/overview.ts";
export type { Example } from "./engine/read/own-examples.ts";
export type { Explanation, RecallOptions, RecallResult } from "./engine/read/recall.ts";
export type { Revision, RevisionsOptions } from "./engine/read/revisions.ts";
export type { SearchOptions, SearchResult } from "./engine/read/search.ts";
export type { Notes, ReviewQueue, ScopedMemory } from "./engine/scoped-memory.ts";
export type { CorrectOptions } from "./engine/write/correct.ts";
export type { Edition } from "./engine/write/edition.ts";
export type { Note, NoteAddress, NoteInput } from "./engine/write/notes.ts";
export type { ProposalInput } from "./engine/write/propose.ts";
export type { Reassignment } from "./engine/write/reassign.ts";
export type { EvidenceReceipt, MemoryReceipt, Receipt } from "./engine/write/receipt.ts";
export type { RememberInput, RememberOptions } from "./engine/write/remember.ts";
export type { Comparer, Statement, StatementPair } from "./ports/comparer.ts";
export type { Embedder } from "./ports/embedder.ts";
export type { Completion, LanguageModel, Prompt } from "./ports/language-model.ts";
export type { Reranker } from "./ports/reranker.ts";
export {
  backupStore,
  type Distributed,
  distributeStore,
  migrateStore,
  type Transfer,
  type Transferred,
} from "./setup/move-store.ts";
export { type MemoryOptions, openMemory } from "./setup/open-memory.ts";
export { countTokens } from "./text/tokens/count.ts";
