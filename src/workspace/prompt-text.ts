import { mostTokens } from "../text/tokens/count.ts";

/** Stored text for a prompt: on one line and in quotes, so that it cannot pose as a heading or end a model's turn. */
export function quotedForPrompt(text: string, most = 400): string {
  const line = text
    .slice(0, 4 * most)
    .replace(/[\s\p{Cc}\p{Cf}]+/gu, " ")
    .trim();
  return JSON.stringify(line.length > most ? `${line.slice(0, most)}…` : line).replaceAll("<|", "< |");
}

/** A line of a section. Those of lower rank are kept first when not all fit. */
export interface Line {
  readonly text: string;
  readonly rank: number;
}

/** Keeps the lines that matter most within a budget, the later of equals first, and shows them in their own order. */
export function fitted(heading: string, lines: readonly Line[], budget: number): string {
  let left = budget - mostTokens(heading) - 2;
  const kept = new Set<Line>();
  for (const line of lines.toReversed().sort((a, b) => a.rank - b.rank)) {
    if (left <= 0) break;
    const cost = mostTokens(line.text) + 1;
    if (cost > left) continue;
    left -= cost;
    kept.add(line);
  }
  return kept.size === 0 ? "" : [heading, ...lines.filter((line) => kept.has(line)).map(({ text }) => text)].join("\n");
}
