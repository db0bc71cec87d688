import type { Page } from "../../../domain/input.ts";
import type { Source } from "../../../domain/item.ts";
import { OUTCOMES } from "../../../domain/memory.ts";
import type { MemoryDetail } from "../../../engine/read/get.ts";
import type { ListedMemory } from "../../../engine/read/listing.ts";
import type { OverviewResult } from "../../../engine/read/overview.ts";
import type { Explanation, RecallResult } from "../../../engine/read/recall.ts";
import type { SearchResult } from "../../../engine/read/search.ts";
import type { Receipt } from "../../../engine/write/receipt.ts";
import { count } from "../../../util/count.ts";
import { paint, plain, plainLines, remark } from "../terminal.ts";

const OUTCOME_STYLES = { promoted: "green", held: "yellow", rejected: "dim" } as const;

export function details(...parts: (string | false | undefined)[]): string {
  return paint("dim", plain(parts.filter(Boolean).join(" · ")));
}

function speakerOf({ name, channel, origin }: Source): string {
  return (name ?? channel) + (origin ? ` (${origin})` : "");
}

type Shown = Pick<ListedMemory, "id" | "text" | "kind" | "status" | "observedAt" | "sources"> & Partial<ListedMemory>;

export function renderMemory(
  { id, text, kind, status, observedAt, sources, shelf = "active", pinned, rewordedBy, decision }: Shown,
  indent = "  ",
): string {
  const mark = status === "current" ? "" : paint("yellow", `[${status}] `);
  const [source] = sources;
  const times = sources.length > 1 && `said ${sources.length} times`;
  const facts = details(
    id,
    kind,
    pinned && "pinned",
    observedAt.slice(0, 10),
    source && speakerOf(source),
    rewordedBy && `reworded by ${rewordedBy}`,
    times,
    shelf !== "active" && shelf,
  );
  const reason = status === "held" || status === "rejected" ? `\n${indent}${details(decision?.reason)}` : "";
  return `${mark}${plain(text)}\n${indent}${facts}${reason}`;
}

export function renderPage<T>(
  { items, nextCursor }: Page<T>,
  renderItem: (item: T) => string,
  whenEmpty: string,
): string {
  if (items.length === 0 && !nextCursor) remark(whenEmpty);
  const more = nextCursor ? [details(`More: --cursor ${nextCursor}`)] : [];
  return [...items.map((item) => renderItem(item)), ...more].join("\n");
}

export function renderReceipt(receipt: Receipt): string {
  const repeated = receipt.evidence
    .filter(({ status }) => status !== "stored")
    .map(
      ({ ref = "", status }) =>
        `Not stored again: the ref ${plain(ref)} ${status === "known" ? "is known" : "was erased"}.`,
    );
  const decided = OUTCOMES.flatMap((outcome) =>
    receipt[outcome].map(
      ({ id, text, kind, reason }) =>
        `${paint(OUTCOME_STYLES[outcome], outcome.padEnd(8))}  ${plain(text)}\n          ${details(id, kind, outcome !== "promoted" && reason)}`,
    ),
  );
  if (receipt.extraction && receipt.extraction.status !== "complete") {
    const faults = Object.entries(receipt.extraction.faults).map(([fault, times]) => `${fault} × ${times}`);
    remark(`Warning: the model's reading was not complete (${faults.join(", ")}). \`memvouch extract\` tries again.`);
  }
  return [...repeated, ...decided].join("\n");
}

export function renderRecall({ context }: RecallResult): string {
  if (context === "") remark("Nothing in memory helps with this request.");
  return plainLines(context);
}

export function renderOverview({ context, omitted }: OverviewResult): string {
  if (omitted > 0) remark(`${count(omitted, "memory", "memories")} did not fit. Raise --budget-tokens to see more.`);
  else if (context === "") remark("There is nothing to show.");
  return plainLines(context);
}

export function renderSearch(result: SearchResult): string {
  return renderPage(result, (item) => `${item.score.toFixed(2)}  ${renderMemory(item, "      ")}`, "Nothing matches.");
}

export function renderExplanation({ context, tokens, trace }: Explanation): string {
  const weighed = trace.map(({ id, text, score, signals, influence, reason, droppedAt }) => {
    const fate = droppedAt ? paint("dim", `dropped at ${droppedAt}`) : paint("green", influence);
    const scores = Object.entries(signals).map(([signal, value]) => `${signal} ${value.toFixed(2)}`);
    return `${score.toFixed(2)}  ${plain(text) || "(withheld)"}\n      ${fate}: ${plain(reason)}\n      ${details(id, ...scores)}`;
  });
  const heading = paint("bold", `Context (${count(tokens, "token")})`);
  return [heading, plainLines(context) || "(empty)", "", paint("bold", `Weighed (${trace.length})`), ...weighed].join(
    "\n",
  );
}

export function renderDetail(memory: MemoryDetail): string {
  const { decision, validFrom, validTo, dates, metadata, classifications } = memory;
  const fields: [string, string | undefined][] = [
    ["Decision", `${decision.reason} (policy ${decision.policy})`],
    ["Trust", memory.trust],
    ["Proposer", `${memory.proposer}: ${memory.rationale}`],
    ["About", memory.about],
    ["Holds", `from ${validFrom}${validTo ? ` to ${validTo}` : ""}`],
    ["Learned", memory.learnedAt],
    ["Expires", memory.expiresAt],
    ["Dates", dates.join(", ")],
    ["Classified", classifications?.join(", ")],
    ["Metadata", metadata && JSON.stringify(metadata)],
    ...memory.evidence.map(({ id, content }): [string, string] => ["Evidence", `${id}: ${content}`]),
    ...memory.conflicts.map(({ id, text }): [string, string] => ["Conflicts", `${id}: ${text}`]),
    ...memory.reviews.map(({ verdict, reviewer, at, note }): [string, string] => [
      "Review",
      `${verdict} by ${reviewer} at ${at}. ${note ?? ""}`,
    ]),
  ];
  return [renderMemory({ ...memory, decision: undefined }).trimEnd(), "", renderFields(fields)].join("\n");
}

export function renderFields(fields: readonly (readonly [string, string | undefined])[]): string {
  const width = Math.max(...fields.map(([label]) => label.length));
  return fields
    .flatMap(([label, value]) => (value ? `${paint("bold", label.padEnd(width))}  ${plain(value)}` : []))
    .join("\n");
}
