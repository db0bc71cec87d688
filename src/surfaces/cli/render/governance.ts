import type { AuditedRun } from "../../../engine/govern/audit.ts";
import type { ChangeReport } from "../../../engine/govern/changes.ts";
import type { Erased } from "../../../engine/govern/forget.ts";
import type { Maintenance } from "../../../engine/govern/maintain.ts";
import type { Permissions } from "../../../engine/govern/permissions.ts";
import type { LedgerEntry } from "../../../engine/read/ledger.ts";
import type { OriginSummary } from "../../../engine/read/origins.ts";
import { count, paint, plain } from "../terminal.ts";
import { details } from "./memories.ts";

const DRY_RUN = " This was a dry run: nothing has changed.";

function memories(number: number): string {
  return count(number, "memory", "memories");
}

export function renderErased({ evidence, memories: erased, applied }: Erased): string {
  return `${applied ? "Erased" : "Would erase"} ${memories(erased)} from ${count(evidence, "message")}.`;
}

export function renderChanges({ changes, applied }: ChangeReport): string {
  const lines = changes.map(
    ({ id, text, from = "new", to = "gone", reason }) =>
      `${paint("yellow", `${from} → ${to}`)}  ${plain(text) || "(withheld)"}\n  ${details(id, reason)}`,
  );
  return [...lines, `${memories(changes.length)} ${applied ? "changed." : `would change.${DRY_RUN}`}`].join("\n");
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
  lastAt,
}: OriginSummary): string {
  const outcomes = `${promoted} promoted, ${held} held, ${rejected} rejected`;
  return `${plain(origin ?? proposer ?? "(no origin)")}\n  ${details(role, count(messages, "message"), outcomes, `last ${lastAt}`)}`;
}
