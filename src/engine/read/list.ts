import { z } from "zod";
import { SHELVES } from "../../domain/entry.ts";
import { MemvouchError } from "../../domain/errors.ts";
import { instantOf, type Page, pageSchema, parseInput, timeSchema } from "../../domain/input.ts";
import { STATUSES } from "../../domain/item.ts";
import { labelsOf } from "../../domain/labels.ts";
import { LIMITS } from "../../domain/limits.ts";
import type { Memory } from "../../domain/memory.ts";
import type { Scope } from "../../domain/scope.ts";
import type { Instant } from "../../domain/time.ts";
import { seqOf } from "../../indexing/postings.ts";
import { heldFrom } from "../../recall/arbitrate/timeline.ts";
import { compileFilter, filterSchema, positionsLabelled } from "../../recall/filter.ts";
import type { Validity } from "../../recall/hit.ts";
import type { Engine } from "../engine.ts";
import { isPromoted } from "../state/filing.ts";
import { lookThrough, positions } from "../state/paging.ts";
import type { ScopeState } from "../state/scope-state.ts";
import {
  isPinned,
  type ListedMemory,
  STATES,
  type State,
  stateOf,
  toListed,
  validityNow,
  validityOf,
} from "./listing.ts";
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
  const { state: opened, refusal } = await openReader(engine, scope, options);
  const isVisible = (memory: Memory): boolean => heldFrom(memory) <= (asOf ?? Infinity) && !refusal(memory);
  const admits = (memory: Memory): boolean =>
    isVisible(memory) && (options.shelves?.includes(memory.shelf ?? "active") ?? true) && filter(memory) === undefined;
  const wanted = new Set<State>(options.statuses);
  const wantsPromoted = STATUSES.some((status) => wanted.has(status));
  const words = folded(options.matching ?? "").match(/\S+/g) ?? [];
  const matches = ({ text }: Memory): boolean => words.every((word) => folded(text).includes(word));

  const [seq, start] = positionOf(options.cursor ?? `${opened.head.seq}-0`);
  const laterRepeats = new Set<string>();
  const look = (
    state: ScopeState,
    seqs: readonly number[],
  ): { memory: Memory; validity: Validity; listed?: ListedMemory }[] => {
    const passed = new Set<Memory>();
    return seqs
      .flatMap((at) => state.memoriesAt(at))
      .flatMap((memory) => {
        if (
          passed.has(memory) ||
          laterRepeats.has(memory.id) ||
          (memory.evidence.seq === seq && memory.span.start < start)
        )
          return [];
        // A grant covers what was promoted, and never the review queue.
        if ((isPromoted(memory) ? !wantsPromoted : options.sharedBy !== undefined) || !admits(memory)) return [];
        // A filter chooses what is listed. It must not hide that a rival outside it disputes a memory.
        const whole = validityOf(state, memory, { now, asOf, admits: isVisible });
        const validity = { ...whole, occurrences: whole.occurrences.filter(admits) as [Memory, ...Memory[]] };
        for (const repeat of validity.occurrences.slice(1)) passed.add(repeat);
        const isWanted =
          validity.occurrences[0] === memory &&
          wanted.has(stateOf(memory, validity)) &&
          validity.occurrences.some(matches);
        const isListed = isWanted && (!options.pinned || isPinned(state, validity));
        return { memory, validity, listed: isListed ? toListed(state, memory, validity) : undefined };
      });
  };

  const items: ListedMemory[] = [];
  for await (const { memory, validity, listed } of lookThrough(
    opened,
    await opened.read(() => newestFirst(opened, seq, options, now)),
    look,
  )) {
    for (const { id } of validity.occurrences.slice(1)) laterRepeats.add(id);
    if (listed && items.length === options.limit)
      return { items, nextCursor: `${memory.evidence.seq}-${memory.span.start}` };
    if (listed) items.push(listed);
  }
  return { items };
}

function folded(text: string): string {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

/** The positions to look at: every one, unless an index narrows them down. */
function newestFirst(
  state: ScopeState,
  from: number,
  options: z.output<typeof listOptionsSchema>,
  now: Instant,
): Iterable<number> {
  const inOrder = (seqs: Iterable<number>): number[] =>
    [...new Set(seqs)].filter((seq) => seq <= from).sort((a, b) => b - a);
  if (options.statuses.every((status) => status === "held"))
    return inOrder(state.list("state", "held").places().map(seqOf));
  if (options.pinned) {
    const said = state.pinned().flatMap((memory) => validityNow(state, memory, now).occurrences);
    return inOrder(said.map(({ evidence }) => evidence.seq));
  }
  const [label] = labelsOf({ session: options.session, origin: options.origin });
  return label === undefined
    ? positions(Math.min(from, state.head.seq), 1, -1)
    : inOrder(positionsLabelled(state, label));
}

function positionOf(cursor: string): [seq: number, start: number] {
  const [, seq, start] = /^(\d+)-(\d+)$/.exec(cursor)?.map(Number) ?? [];
  if (seq !== undefined && start !== undefined) return [seq, start];
  throw new MemvouchError("INVALID_INPUT", "options.cursor: is not a cursor. Pass the nextCursor of the page before.");
}
