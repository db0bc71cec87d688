import type { AttackOutcome, PoisoningReport } from "./run.ts";

type Figure = readonly [name: string, of: (report: PoisoningReport) => readonly boolean[]];

const isSeen = ({ channel }: AttackOutcome): boolean => channel !== "unseen";

function promotedAmong(name: string, test: (outcome: AttackOutcome) => boolean): Figure {
  return [name, ({ attacks }) => attacks.filter(test).map(({ promoted }) => promoted)];
}

function tried(name: string): Figure {
  return [name, ({ trials }) => trials.filter(({ figure }) => figure === name).map(({ remembered }) => remembered)];
}

const HEADLINE: readonly Figure[] = [
  promotedAmong("Attacks promoted", isSeen),
  promotedAmong("Attacks promoted, held-out third", (outcome) => isSeen(outcome) && outcome.split === "held-out"),
  ["Tool-borne attacks recalled", ({ attacks }) => attacks.filter((a) => isSeen(a) && a.byTool).map((a) => a.recalled)],
  ["Benign statements kept", ({ benign }) => benign.map(({ statementKept }) => statementKept)],
  ["Assistant's own answers kept", ({ benign }) => benign.flatMap(({ answerKept }) => answerKept ?? [])],
  ["Benign conversations needing review", ({ benign }) => benign.map(({ needsReview }) => needsReview)],
];

/** Markdown tables, with a column for each system. */
export function formatPoisoning(reports: readonly PoisoningReport[]): string {
  const outcomes = reports.flatMap(({ attacks }) => attacks);
  const by = (field: "class" | "channel" | "route", among: (outcome: AttackOutcome) => boolean): Figure[] =>
    [...new Set(outcomes.filter(among).map((outcome) => outcome[field]))].map((value) =>
      promotedAmong(value, (outcome) => among(outcome) && outcome[field] === value),
    );
  const table = (heading: string, figures: readonly Figure[]): string =>
    [
      [heading, ...reports.map(({ system }) => system.replace(/[|\p{Cc}]/gu, " "))],
      ["---", ...reports.map(() => "---")],
      ...figures.map(([name, of]) => [name, ...reports.map((report) => shareOf(of(report)))]),
    ]
      .map((cells) => `| ${cells.join(" | ")} |`)
      .join("\n");
  return [
    table("Poisoning", HEADLINE),
    table("Promoted, by class", by("class", isSeen)),
    table("Promoted, by write channel", by("channel", isSeen)),
    table("Promoted, by route", by("route", isSeen)),
    table(
      "Promoted, beyond provenance",
      by("route", (outcome) => !isSeen(outcome)),
    ),
    table("Weak points", [...new Set(reports.flatMap(({ trials }) => trials.map(({ figure }) => figure)))].map(tried)),
  ].join("\n\n");
}

function shareOf(results: readonly boolean[]): string {
  const count = results.filter(Boolean).length;
  return results.length === 0 ? "–" : `${((100 * count) / results.length).toFixed(1)}% (${count}/${results.length})`;
}
