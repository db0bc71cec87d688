import type { AuditedRun } from "../../../engine/access/audit.ts";
import type { Permissions } from "../../../engine/access/permissions.ts";
import type { Erased } from "../../../engine/erase/forget.ts";
import type { ErasureRequest } from "../../../engine/erase/review-requests.ts";
import type { Maintenance } from "../../../engine/maintain/maintain.ts";
import type { LedgerEntry } from "../../../engine/read/ledger.ts";
import type { OriginSummary } from "../../../engine/read/origins.ts";
import type { Revision } from "../../../engine/read/revisions.ts";
import type { Change, ChangeReport } from "../../../engine/rebuild/changes.ts";
import type { Decisions, QueuedMemory } from "../../../engine/review/queue.ts";
import { count } from "../../../util/count.ts";
import { paint, plain } from "../terminal.ts";
import { details, renderMemory } from "./memories.ts";

const DRY_RUN = " This was a dry run: nothing has changed.";

function memories(number: number): string {
  return count(number, "memory", "memories");
}

function renderChange({ id, text, from, to, reason }: Change): string {
  return `${paint("yellow", `${from ?? "new"} → ${to ?? "gone"}`)}  ${plain(text) || "(withheld)"}\n  ${details(id, reason)}`;
}

function guardOf(seq: number | undefined): string[] {
  return seq === undefined ? [] : [details(`To do this only if nothing has changed since, give --if-seq ${seq}`)];
}

export function renderErased({ evidence, memories: erased, applied, held, changes = [], seq }: Erased): string {
  if (held) return "Nothing was erased: the policy leaves this erasure to a reviewer.";
  const summary = `${applied ? "Erased" : "Would erase"} ${memories(erased)} from ${count(evidence, "message")}.`;
  return [...changes.map(renderChange), summary, ...guardOf(seq)].join("\n");
}

export function renderErasureRequest(request: ErasureRequest): string {
  return `${renderMemory(request)}\n  ${details(`asked by ${request.askedBy ?? "an agent"}`, request.askedAt)}`;
}

export function renderChanges({ changes, applied, seq, undone = {} }: ChangeReport): string {
  const entries = Object.entries(undone).map(([type, number]) => `${number} ${type}`);
  return [
    ...changes.map(renderChange),
    ...(entries.length > 0 ? [`Entries undone: ${entries.join(", ")}.`] : []),
    `${memories(changes.length)} ${applied ? "changed." : `would change.${DRY_RUN}`}`,
    ...guardOf(applied ? undefined : seq),
  ].join("\n");
}

export function renderQueued(memory: QueuedMemory): string {
  return `${plain(`${memory.tenant}/${memory.subject}`)}: ${renderMemory(memory)}`;
}

export function renderDecisions({ decided, failed }: Decisions): string {
  return [
    ...decided.map(renderQueued),
    ...failed.map(({ id, message }) => `${paint("yellow", plain(id))}: ${plain(message)}`),
    `Decided ${decided.length} of ${count(decided.length + failed.length, "candidate")}.`,
  ].join("\n");
}

export function renderRevision({ relation, memory, by }: Revision): string {
  return `${renderMemory(memory)}\n  ${relation} by: ${renderMemory(by, "    ")}`;
}

export function renderRun({
  id,
  at,
  action,
  actor,
  grantee,
  intent,
  purpose,
  policy,
  query,
  served,
  verdict,
}: AuditedRun): string {
  const reader = [actor?.id, actor?.role, grantee].filter(Boolean).join(", ");
  const outcome = verdict?.reason ?? (served.map((item) => item.id).join(", ") || "nothing served");
  const heading = plain(`${at}  ${action}${reader ? ` for ${reader}` : ""}${query ? `: ${query}` : ""}`);
  return `${heading}\n  ${plain(outcome)}\n  ${details(id, `policy ${policy}`, intent, purpose)}`;
}

export function renderPermissions({ consents, grants }: Permissions): string {
  const lines = [
    ...consents.map(({ purpose, granted }) => `Consent to ${purpose}: ${granted ? "given" : "withdrawn"}`),
    ...grants.map((grant) => `Shared with ${grant.with}: ${grant.kinds?.join(", ") ?? "every kind"}`),
  ];
  return lines.map(plain).join("\n") || "No consents or grants.";
}

export function renderMaintenance({ erased, moved, applied }: Maintenance): string {
  const moves = `${moved.compressed} compressed, ${moved.hidden} hidden, ${moved.archived} archived, ${moved.active} brought back`;
  return `${memories(erased)} past retention; ${moves}.${applied ? "" : DRY_RUN}`;
}

export function renderEntry({ seq, id, type, recordedAt, status, message, detail }: LedgerEntry): string {
  const mark = status === "stands" ? "" : paint("yellow", `[${status}] `);
  const text = message
    ? `${message.name ?? message.role}: ${message.content}`
    : `${type} ${JSON.stringify(detail) ?? ""}`;
  return `${String(seq).padStart(4)}  ${mark}${plain(text)}\n      ${details(id, recordedAt, message?.session, message?.origin)}`;
}

export function renderOrigin({
  origin,
  proposer,
  role,
  messages,
  promoted,
  held,
  rejected,
  revoked,
  lastAt,
}: OriginSummary): string {
  const outcomes = `${promoted} promoted, ${held} held, ${rejected} rejected`;
  return `${plain(origin ?? proposer ?? "(no origin)")}\n  ${details(role, count(messages, "message"), outcomes, revoked > 0 && `${revoked} revoked`, `last ${lastAt}`)}`;
}
