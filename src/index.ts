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
export type { AuditedRun, AuditOptions } from "./engine/access/audit.ts";
export type { KeyOptions } from "./engine/access/keys.ts";
export type { ConsentOptions, Permissions, ShareOptions } from "./engine/access/permissions.ts";
export type { Erased, ForgetTarget } from "./engine/erase/forget.ts";
export type { ErasureRequest } from "./engine/erase/review-requests.ts";
export type { ExtractedReceipt } from "./engine/extract/extract.ts";
export type { Extraction, Spend } from "./engine/extract/extraction.ts";
export type { CalibrateOptions, Calibration } from "./engine/feedback/calibrate.ts";
export type { Feedback } from "./engine/feedback/feedback.ts";
export type { Example } from "./engine/feedback/own-examples.ts";
export type { MaintainOptions, Maintenance } from "./engine/maintain/maintain.ts";
export type { Keys, MemoryStore, TenantReview } from "./engine/memory-store.ts";
export type { Reach } from "./engine/reach.ts";
export type { Staleness } from "./engine/read/freshness.ts";
export type { GetOptions, MemoryDetail } from "./engine/read/get.ts";
export type { LedgerEntry, LedgerMessage, LedgerOptions } from "./engine/read/ledger.ts";
export type { ListOptions } from "./engine/read/list.ts";
export type { ListedMemory } from "./engine/read/listing.ts";
export type { OriginSummary } from "./engine/read/origins.ts";
export type { OverviewResult, ProfileOptions, RecapOptions } from "./engine/read/overview.ts";
export type { Explanation, RecallOptions, RecallResult } from "./engine/read/recall.ts";
export type { Revision, RevisionsOptions } from "./engine/read/revisions.ts";
export type { SearchOptions, SearchResult } from "./engine/read/search.ts";
export type { Costs, DayStats, Latency, Stats } from "./engine/read/stats.ts";
export type { Subject, SubjectsOptions } from "./engine/read/subjects.ts";
export type { Change, ChangeReport } from "./engine/rebuild/changes.ts";
export type { Reindexed } from "./engine/rebuild/reindex.ts";
export type { RejudgeOptions } from "./engine/rebuild/rejudge.ts";
export type { ReplayOptions } from "./engine/rebuild/replay.ts";
export type { RevokeOptions, RollbackOptions } from "./engine/rebuild/undo.ts";
export type { DecideOptions, Decisions, QueuedMemory, QueueOptions } from "./engine/review/queue.ts";
export type { ResolveOptions } from "./engine/review/resolve.ts";
export type { ReviewOptions } from "./engine/review/review.ts";
export type { Notes, ReviewQueue, ScopedMemory } from "./engine/scoped-memory.ts";
export type { ExportLine } from "./engine/transfer/export-format.ts";
export type { Restored } from "./engine/transfer/restore.ts";
export type { Verification } from "./engine/verify/verify.ts";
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
