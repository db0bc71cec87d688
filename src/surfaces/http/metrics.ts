import type { Stats } from "../../engine/read/stats.ts";

export const METRICS_TYPE = "text/plain; version=0.0.4; charset=utf-8";

const TIMED = ["remember", "build", "recall", "search"] as const;

/** The scorecard in Prometheus's text format. No label holds anything that a user wrote. */
export function toPrometheus(stats: Stats): string {
  const { costs } = stats;
  const family = (name: string, type: string, help: string, samples: number | [string, number][]): string[] => [
    `# HELP memvouch_${name} ${help}`,
    `# TYPE memvouch_${name} ${type}`,
    ...(typeof samples === "number" ? [["", samples]] : samples).map(
      ([suffix, value]) => `memvouch_${name}${suffix} ${value}`,
    ),
  ];
  const today = stats.days.at(-1)?.costs ?? costs;
  const durations = TIMED.flatMap((operation): [string, number][] => [
    [`{operation="${operation}",quantile="0.5"}`, today[operation].p50Ms / 1000],
    [`{operation="${operation}",quantile="0.95"}`, today[operation].p95Ms / 1000],
    [`_sum{operation="${operation}"}`, costs[operation].totalMs / 1000],
    [`_count{operation="${operation}"}`, costs[operation].calls],
  ]);
  const outcomes = Object.entries(stats.memories).map(([outcome, count]): [string, number] => [
    `{outcome="${outcome}"}`,
    count,
  ]);
  const lines = [
    family("duration_seconds", "summary", "Time taken. The quantiles are over today, in UTC.", durations),
    family("embedded_texts_total", "counter", "Texts embedded to build memory.", costs.embeddedTexts),
    family("context_tokens_total", "counter", "Tokens that recall put into prompts.", costs.contextTokens),
    family("model_calls_total", "counter", "Calls to the language model.", costs.modelCalls),
    family("model_tokens_total", "counter", "Tokens to and from the language model.", costs.modelTokens),
    family(
      "invalid_writes_total",
      "counter",
      "Writes refused for their input, and ungrounded proposals.",
      costs.invalidWrites,
    ),
    family("subjects", "gauge", "Subjects that have memory.", stats.subjects),
    family("ledger_entries", "gauge", "Entries on the ledgers.", stats.entries),
    family("unembedded_memories", "gauge", "Promoted memories that have no vector yet.", stats.unembeddedMemories),
    family("unbuilt_entries", "gauge", "Entries that are durable but not yet recallable.", stats.unbuiltEntries),
    family("lag_seconds", "gauge", "How long the oldest unbuilt entry has waited.", stats.lagMs / 1000),
    family("memories", "gauge", "Candidates, by the gate's outcome.", outcomes),
    family("review_age_seconds", "gauge", "How long the oldest held candidate has waited.", stats.reviewAgeMs / 1000),
    family("content_bytes", "gauge", "Payloads, memories and vectors.", stats.bytes),
    family("subject_bytes", "gauge", "Mean content of a subject.", stats.bytesPerSubject),
    family(
      "subject_daily_growth_bytes",
      "gauge",
      "Its mean growth in a day, over a week.",
      stats.bytesPerSubjectPerDay,
    ),
  ];
  return `${lines.flat().join("\n")}\n`;
}
