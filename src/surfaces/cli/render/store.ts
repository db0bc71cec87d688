import type { Stats } from "../../../engine/admin/stats.ts";
import type { Verification } from "../../../engine/admin/verify.ts";
import { count, megabytes, paint, plain } from "../terminal.ts";
import { renderFields } from "./memories.ts";

export function entries(number: number): string {
  return count(number, "entry", "entries");
}

export function renderStats(stats: Stats): string {
  const { promoted, held, rejected } = stats.memories;
  return renderFields([
    ["Subjects", String(stats.subjects)],
    ["Ledger", `${entries(stats.entries)} (${stats.erasedEntries} erased, ${stats.unbuiltEntries} not yet built)`],
    ["Memories", `${promoted} promoted, ${held} held, ${rejected} rejected`],
    ["Content", megabytes(stats.bytes)],
    ["Embedder", stats.embedder ?? "none yet"],
    ["Policy", stats.policy],
  ]);
}

export function renderVerification({ ok, scopes }: Verification): string {
  const total = entries(scopes.reduce((sum, scope) => sum + scope.entries, 0));
  if (ok) return `${paint("green", "Intact:")} ${total} in ${count(scopes.length, "ledger")}.`;
  const faults = scopes.flatMap(({ tenant, subject = "(erased)", faults }) =>
    faults.map(({ seq, problem }) => plain(`${tenant}/${subject}, entry ${seq}: ${problem}`)),
  );
  return [
    ...faults,
    `${paint("red", "Not intact:")} ${count(faults.length, "fault")} in ${total}. Restore a backup.`,
  ].join("\n");
}
