import type { OperationName, OutputOf } from "../../../operations/table.ts";
import { count } from "../../../util/count.ts";
import { plain, plainLines } from "../terminal.ts";
import {
  renderChanges,
  renderDecisions,
  renderEntry,
  renderErased,
  renderErasureRequest,
  renderMaintenance,
  renderOrigin,
  renderPermissions,
  renderQueued,
  renderRevision,
  renderRun,
} from "./governance.ts";
import {
  renderDetail,
  renderExplanation,
  renderMemory,
  renderOverview,
  renderPage,
  renderRecall,
  renderReceipt,
  renderSearch,
} from "./memories.ts";
import { entries, renderCalibration, renderStats, renderVerification } from "./store.ts";

/** How each operation's result reads. One that is missing here is shown as JSON. */
const RENDERERS: { [Name in OperationName]?: (output: OutputOf<Name>) => string } = {
  remember: renderReceipt,
  recall: renderRecall,
  profile: renderOverview,
  recap: renderOverview,
  pin: renderMemory,
  unpin: renderMemory,
  search: renderSearch,
  explain: renderExplanation,
  list: (page) => renderPage(page, renderMemory, "No memories."),
  get: renderDetail,
  history: (page) => renderPage(page, renderMemory, "No versions."),
  correct: renderReceipt,
  forget: renderErased,
  "review.list": (page) => renderPage(page, renderMemory, "Nothing waits for review."),
  "review.inspect": renderDetail,
  "review.approve": renderMemory,
  "review.edit": renderMemory,
  "review.reject": renderMemory,
  "review.erasures": (page) => renderPage(page, renderErasureRequest, "No erasure waits for review."),
  "review.erase": renderErased,
  "review.keep": renderMemory,
  "review.queue": (page) => renderPage(page, renderQueued, "Nothing waits for review."),
  "review.decide": renderDecisions,
  revisions: (page) => renderPage(page, renderRevision, "Nothing has changed or is in dispute."),
  resolve: (page) => renderPage(page, renderMemory, ""),
  revoke: renderChanges,
  rollback: renderChanges,
  replay: renderChanges,
  rejudge: renderChanges,
  audit: (page) => renderPage(page, renderRun, "No searches or recalls on record."),
  consent: renderPermissions,
  share: renderPermissions,
  permissions: renderPermissions,
  maintain: renderMaintenance,
  archive: renderMemory,
  unarchive: renderMemory,
  propose: renderReceipt,
  extract: renderReceipt,
  reassign: ({ reassigned }) => `Reassigned ${count(reassigned, "message")}.`,
  supersede: ({ superseded }) => `Superseded ${count(superseded, "passage")}.`,
  ledger: (page) => renderPage(page, renderEntry, "The ledger is empty."),
  origins: (page) => renderPage(page, renderOrigin, "The ledger is empty."),
  subjects: (page) =>
    renderPage(page, (item) => plain(`${item.tenant}/${item.subject}: ${entries(item.entries)}`), "No subjects."),
  feedback: ({ labelled }) => `Recorded ${count(labelled, "label")}.`,
  calibrate: renderCalibration,
  stats: renderStats,
  verify: renderVerification,
  reindex: ({ embedder, embedded }) => `Embedded ${count(embedded, "memory", "memories")} with ${plain(embedder)}.`,
};

export function render(name: OperationName, output: unknown): string {
  const renderer = RENDERERS[name] as ((output: unknown) => string) | undefined;
  return renderer ? renderer(output) : plainLines(JSON.stringify(output, null, 2));
}
