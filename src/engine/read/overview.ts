import { z } from "zod";
import { instantOf, nameSchema, parseInput } from "../../domain/input.ts";
import type { Memory } from "../../domain/memory.ts";
import type { Scope } from "../../domain/scope.ts";
import { heldFrom, type Viewpoint } from "../../recall/arbitrate/timeline.ts";
import { compileFilter, filterSchema } from "../../recall/filter.ts";
import type { ArbitratedHit } from "../../recall/hit.ts";
import type { Overview } from "../../recall/overview/outline.ts";
import { belongsInProfile, profile as writeProfile } from "../../recall/overview/profile.ts";
import { lastConversation, recap as writeRecap } from "../../recall/overview/recap.ts";
import { Retellings } from "../../recall/retellings.ts";
import type { Engine } from "../engine.ts";
import { logRun } from "../govern/audit.ts";
import type { ScopeState } from "../state/scope-state.ts";
import { awaitFreshness, freshnessSchema, stalenessOf } from "./freshness.ts";
import { standings } from "./listing.ts";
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
  return overview(engine, scope, options, (state, view) => {
    const isPinned = ({ id }: Memory): boolean => state.ledger.pins.has(id);
    const standingOf = standings(state, view);
    const hits = new Map<Memory, ArbitratedHit>();
    for (const said of state.promoted()) {
      if (
        !(belongsInProfile(said) || isPinned(said)) ||
        state.ledger.shelfOf(said.id) !== "active" ||
        !view.admits(said)
      )
        continue;
      const standing = standingOf(said);
      // The first time that it was said stands for all, so that saying it again changes no line.
      const [memory] = standing.occurrences;
      if (standing.status === "superseded" || hits.has(memory)) continue;
      hits.set(memory, {
        memory,
        standing,
        score: 1,
        signals: { pinned: Number(standing.occurrences.some(isPinned)) },
      });
    }
    return writeProfile([...hits.values()], options.budgetTokens);
  });
}

/** What was said in one conversation or one period, and by default in the last conversation. */
export async function recap(engine: Engine, scope: Scope, input: RecapOptions = {}): Promise<OverviewResult> {
  const options = parseInput(recapOptionsSchema, input, "options");
  const { exceptSession, since, until, budgetTokens } = options;
  return overview(engine, scope, options, (state, view) => {
    const isTalk = (memory: Memory): boolean =>
      memory.kind !== "reference" && !Retellings.holds(memory) && state.ledger.shelfOf(memory.id) !== "archived";
    const said = state
      .promoted()
      .filter((memory) => isTalk(memory) && view.admits(memory))
      .filter(({ evidence }) => exceptSession === undefined || evidence.session !== exceptSession);
    const standingOf = standings(state, view);
    const hits = (since === undefined && until === undefined ? lastConversation(said) : said).map((memory) => ({
      memory,
      standing: standingOf(memory),
      score: 1,
      signals: {},
    }));
    return writeRecap(hits, budgetTokens);
  });
}

async function overview(
  engine: Engine,
  scope: Scope,
  options: z.output<typeof profileOptionsSchema>,
  write: (state: ScopeState, view: Viewpoint) => Overview,
): Promise<OverviewResult> {
  const filter = compileFilter(options);
  await awaitFreshness(engine, (await openReader(engine, scope, options)).scope, options);
  const reader = await openReader(engine, scope, options);
  const [now, asOf] = [engine.now(), instantOf(options.asOf)];
  const admits = (memory: Memory): boolean =>
    heldFrom(memory) <= (asOf ?? Infinity) && (reader.refusal(memory) ?? filter(memory)) === undefined;
  const written = write(reader.state, { now, asOf, admits });
  const run = logRun(engine, scope, reader, { action: "recall", access: options, items: written.items, trace: [] });
  engine.activity.count(reader.scope, "contextTokens", written.tokens);
  return { ...written, run, staleness: stalenessOf(reader.state, now) };
}
