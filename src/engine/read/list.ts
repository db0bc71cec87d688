import { z } from "zod";
import { SHELVES } from "../../domain/entry.ts";
import { MemvouchError } from "../../domain/errors.ts";
import { instantOf, type Page, pageSchema, parseInput, timeSchema } from "../../domain/input.ts";
import { STATUSES } from "../../domain/item.ts";
import { LIMITS } from "../../domain/limits.ts";
import type { Memory } from "../../domain/memory.ts";
import type { Scope } from "../../domain/scope.ts";
import { heldFrom } from "../../recall/arbitrate/timeline.ts";
import { compileFilter, filterSchema } from "../../recall/filter.ts";
import type { Engine } from "../engine.ts";
import { isPromoted, type ScopeState } from "../state/scope-state.ts";
import { isPinned, type ListedMemory, STATES, type State, standingOf, stateOf, toListed } from "./listing.ts";
import { openReader, readerSchema } from "./reader.ts";

export const listOptionsSchema = z.strictObject({
  ...pageSchema.shape,
  statuses: z
    .array(z.enum(STATES))
    .readonly()
    .default(STATUSES)
    .describe("Only these; held and rejected must be asked for"),
  shelves: z.array(z.enum(SHELVES)).readonly().optional().describe("Only from these shelves"),
  asOf: timeSchema.optional().describe("Show things as they stood at this time"),
  matching: z
    .string()
    .max(LIMITS.originCharacters)
    .optional()
    .describe("Only those with all these words, in any case and with any accents"),
  pinned: z.boolean().optional().describe("Only those that are pinned"),
  ...filterSchema.shape,
  ...readerSchema.shape,
});
export type ListOptions = z.input<typeof listOptionsSchema>;

/** Pages through memories, the latest learned first. Something said several times is listed once. */
export async function list(engine: Engine, scope: Scope, input: ListOptions = {}): Promise<Page<ListedMemory>> {
  const options = parseInput(listOptionsSchema, input, "options");
  const now = engine.now();
  const asOf = instantOf(options.asOf);
  const filter = compileFilter(options);
  const { state, refusal } = await openReader(engine, scope, options);
  const isVisible = (memory: Memory): boolean => heldFrom(memory) <= (asOf ?? Infinity) && !refusal(memory);
  const admits = (memory: Memory): boolean =>
    isVisible(memory) &&
    (options.shelves?.includes(state.ledger.shelfOf(memory.id)) ?? true) &&
    filter(memory) === undefined;
  const wanted = new Set<State>(options.statuses);
  const wantsPromoted = STATUSES.some((status) => wanted.has(status));
  const words = folded(options.matching ?? "").match(/\S+/g) ?? [];
  const matches = ({ text }: Memory): boolean => words.every((word) => folded(text).includes(word));

  const items: ListedMemory[] = [];
  const laterRepeats = new Set<Memory>();
  for (const memory of newestFirst(state, options.cursor)) {
    if (laterRepeats.has(memory)) continue;
    // A grant covers what was promoted, and never the review queue.
    if ((isPromoted(memory) ? !wantsPromoted : options.sharedBy !== undefined) || !admits(memory)) continue;
    // A filter chooses what is listed. It must not hide that a rival outside it disputes a memory.
    const whole = standingOf(state, memory, { now, asOf, admits: isVisible });
    const standing = { ...whole, occurrences: whole.occurrences.filter(admits) as [Memory, ...Memory[]] };
    for (const repeat of standing.occurrences.slice(1)) laterRepeats.add(repeat);
    if (standing.occurrences[0] !== memory || !wanted.has(stateOf(memory, standing))) continue;
    if (!standing.occurrences.some(matches) || (options.pinned && !isPinned(state, standing))) continue;
    if (items.length === options.limit) return { items, nextCursor: `${memory.evidence.seq}-${memory.span.start}` };
    items.push(toListed(state, memory, standing));
  }
  return { items };
}

function folded(text: string): string {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

function* newestFirst(state: ScopeState, cursor = `${state.head.seq}-0`): Generator<Memory> {
  const [, seq, start] = /^(\d+)-(\d+)$/.exec(cursor)?.map(Number) ?? [];
  if (seq === undefined || start === undefined) {
    throw new MemvouchError(
      "INVALID_INPUT",
      "options.cursor: is not a cursor. Pass the nextCursor of the page before.",
    );
  }
  for (const record of state.ledger.records.toReversed()) {
    if (record.seq > seq) continue;
    yield* state.memoriesOf(record.id).filter((memory) => record.seq < seq || memory.span.start >= start);
  }
}
