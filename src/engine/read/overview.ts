import { z } from "zod";
import { instantOf, nameSchema, parseInput } from "../../domain/input.ts";
import type { Memory } from "../../domain/memory.ts";
import type { Scope } from "../../domain/scope.ts";
import { heldFrom, type Viewpoint } from "../../recall/arbitrate/timeline.ts";
import { type ContextEntry, type ContextSection, compile } from "../../recall/compile/compile.ts";
import { SECTIONS } from "../../recall/compile/sections.ts";
import { understandingWith } from "../../recall/examples/understanding.ts";
import { compileFilter, filterSchema, narrowingOf } from "../../recall/filter.ts";
import { Interpreter } from "../../recall/interpretation.ts";
import { PROFILE_SECTIONS, profileOf } from "../../recall/overview/profile.ts";
import { recapOf } from "../../recall/overview/recap.ts";
import { openRecallIndex, type RecallIndex } from "../../recall/recall-index.ts";
import { logRun } from "../access/audit.ts";
import type { Engine } from "../engine.ts";
import type { ScopeState } from "../state/scope-state.ts";
import { awaitFreshness, freshnessSchema, stalenessOf } from "./freshness.ts";
import { openReader, readerSchema } from "./reader.ts";
import { type RecallResult, recallOptionsSchema } from "./recall.ts";
import { withShared } from "./shared.ts";

export const profileOptionsSchema = z.strictObject({
  ...recallOptionsSchema.pick({ budgetTokens: true, asOf: true, alongside: true }).shape,
  ...filterSchema.shape,
  ...readerSchema.shape,
  ...freshnessSchema.shape,
});
export type ProfileOptions = z.input<typeof profileOptionsSchema>;

export const recapOptionsSchema = profileOptionsSchema.omit({ alongside: true }).extend({
  exceptSession: nameSchema.optional().describe("Leave out this conversation, such as the one that is under way"),
});
export type RecapOptions = z.input<typeof recapOptionsSchema>;

/** A profile or a recap. */
export interface OverviewResult extends RecallResult {
  /** How many memories the budget had no room for. */
  readonly omitted: number;
}

/** What holds now about the subject. The same memories always give the same text. */
export async function profile(engine: Engine, scope: Scope, input: ProfileOptions = {}): Promise<OverviewResult> {
  const options = parseInput(profileOptionsSchema, input, "options");
  return withShared(engine, scope, options, (ofOne) => profileOfOne(engine, scope, ofOne));
}

function profileOfOne(
  engine: Engine,
  scope: Scope,
  options: z.output<typeof profileOptionsSchema>,
): Promise<OverviewResult> {
  return overview(engine, scope, options, PROFILE_SECTIONS, async (state, index, view) => {
    const admits = (memory: Memory): boolean => memory.shelf === undefined && view.admits(memory);
    // By words alone, so that the text is the same whether or not the embedder is at hand.
    const interpreter = new Interpreter(index.search, understandingWith(), admits);
    return profileOf({ index, view: { ...view, admits }, interpreter, pinned: await state.read(() => state.pinned()) });
  });
}

/** What was said in one conversation or one period, and by default in the last conversation. */
export async function recap(engine: Engine, scope: Scope, input: RecapOptions = {}): Promise<OverviewResult> {
  const options = parseInput(recapOptionsSchema, input, "options");
  const { exceptSession, since, until } = options;
  return overview(engine, scope, options, [SECTIONS.record], (_state, index, view) => {
    const admits = (memory: Memory): boolean =>
      (exceptSession === undefined || memory.evidence.session !== exceptSession) && view.admits(memory);
    return recapOf(
      index,
      { ...view, admits },
      since === undefined && until === undefined ? "last conversation" : "all",
    );
  });
}

async function overview(
  engine: Engine,
  scope: Scope,
  options: z.output<typeof profileOptionsSchema>,
  sections: readonly ContextSection[],
  choose: (state: ScopeState, index: RecallIndex, view: Viewpoint) => Promise<ContextEntry[]>,
): Promise<OverviewResult> {
  const filter = compileFilter(options);
  await awaitFreshness(engine, (await openReader(engine, scope, options)).scope, options);
  const reader = await openReader(engine, scope, options);
  const [now, asOf] = [engine.now(), instantOf(options.asOf)];
  const permits = (memory: Memory): boolean => reader.refusal(memory) === undefined;
  const admits = (memory: Memory): boolean =>
    heldFrom(memory) <= (asOf ?? Infinity) && permits(memory) && filter(memory) === undefined;
  const { state } = reader;
  const mayAdmit = await state.read(() => narrowingOf(options, state));
  const wanted = await choose(state, await openRecallIndex(state), { now, asOf, admits, permits, mayAdmit });
  const { shown, ...written } = compile(wanted, sections, options.budgetTokens);
  const trace = wanted
    .filter(({ hit }) => shown.has(hit.memory))
    .map(({ hit, influence }) => ({
      id: hit.validity.occurrences[0].id,
      signals: {},
      influence,
      reason: "part of the overview",
    }));
  const run = logRun(engine, scope, reader, { action: "recall", access: options, items: written.items, trace });
  engine.activity.count(reader.scope, "contextTokens", written.tokens);
  return { ...written, omitted: wanted.length - shown.size, run, staleness: await stalenessOf(state, now) };
}
