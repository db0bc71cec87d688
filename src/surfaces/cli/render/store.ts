import type { Calibration } from "../../../engine/feedback/calibrate.ts";
import type { Latency, Stats } from "../../../engine/read/stats.ts";
import type { Verification } from "../../../engine/verify/verify.ts";
import { count } from "../../../util/count.ts";
import { megabytes, paint, plain } from "../terminal.ts";
import { renderFields } from "./memories.ts";

export function entries(number: number): string {
  return count(number, "entry", "entries");
}

function duration(ms: number): string {
  if (ms < 1000) return `${ms.toFixed(1)} ms`;
  if (ms < 120_000) return `${(ms / 1000).toFixed(1)} s`;
  return ms < 7_200_000 ? `${Math.round(ms / 60_000)} min` : `${Math.round(ms / 3_600_000)} h`;
}

function renderLatency({ calls, p50Ms, p95Ms }: Latency): string {
  return count(calls, "call") + (calls > 0 ? `, p50 ${duration(p50Ms)}, p95 ${duration(p95Ms)}` : "");
}

export function renderStats(stats: Stats): string {
  const { costs, memories, unembeddedMemories: unembedded } = stats;
  const kilobytes = (bytes: number): string => `${(bytes / 1000).toFixed(1)} kB`;
  const waiting = (ms: number): string => (ms > 0 ? `, the oldest for ${duration(ms)}` : "");
  const model = `${count(costs.modelCalls, "model call")} with ${count(costs.modelTokens, "token")}`;
  return renderFields([
    ["Subjects", String(stats.subjects)],
    ["Ledger", `${entries(stats.entries)}, ${stats.erasedEntries} of them erased`],
    ["Memories", `${memories.promoted} promoted, ${memories.held} held, ${memories.rejected} rejected`],
    [
      "Content",
      `${megabytes(stats.bytes)}: ${kilobytes(stats.bytesPerSubject)} a subject, growing ${kilobytes(stats.bytesPerSubjectPerDay)} a day`,
    ],
    ["Backlog", `${entries(stats.unbuiltEntries)} waiting${waiting(stats.lagMs)}`],
    ["Review", `${count(memories.held, "candidate")} waiting${waiting(stats.reviewAgeMs)}`],
    ["Remember", `${renderLatency(costs.remember)}; ${costs.invalidWrites} invalid`],
    ["Construction", `${duration(costs.build.totalMs)}, ${count(costs.embeddedTexts, "text")} embedded, ${model}`],
    ["Recall", renderLatency(costs.recall)],
    ["Search", renderLatency(costs.search)],
    ["Generation", `${count(costs.contextTokens, "token")} put into prompts`],
    [
      "Embedder",
      (stats.embedder ?? "none yet") +
        (unembedded > 0 ? `; ${count(unembedded, "memory", "memories")} with no vector, which reindex embeds` : ""),
    ],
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

function renderScores({ leans, scs, exact, overUse, underUse }: NonNullable<Calibration["recall"]>): string {
  const figures = Object.entries({ "over-use": overUse, "under-use": underUse, SCS: scs, exact });
  return `${leans === "neither" ? "leans neither way" : `leans to ${leans}`}: ${figures.map(([name, value]) => `${name} ${value.toFixed(2)}`).join(", ")}`;
}

/** An export is JSON Lines, a run to a line, ready to be redirected to a file. */
export function renderCalibration({ labels, recall, answers, strictness, refit, runs }: Calibration): string {
  if (runs) return runs.map((run) => plain(JSON.stringify(run))).join("\n");
  const next = refit?.applied ? "now in force" : "--apply puts it in force";
  return renderFields([
    ["Labels", labels > 0 ? String(labels) : "none yet. Record some with feedback"],
    ["Recall", recall && renderScores(recall)],
    ["Answers", answers && renderScores(answers)],
    ["Strictness", String(strictness)],
    [
      "Refit",
      refit ? `${refit.strictness}, for an SCS of ${refit.expected.scs.toFixed(2)}; ${next}` : "too few labels",
    ],
  ]);
}
