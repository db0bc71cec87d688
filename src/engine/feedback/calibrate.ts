import { z } from "zod";
import { MemvouchError } from "../../domain/errors.ts";
import { parseInput } from "../../domain/input.ts";
import { DEFAULT_TENANT } from "../../domain/scope.ts";
import {
  biasOf,
  LEAST_LABELS_TO_REFIT,
  refitStrictness,
  rewardsOf,
  type Scores,
} from "../../recall/calibrate/feedback.ts";
import { DEFAULT_STRICTNESS } from "../../recall/calibrate/verdict.ts";
import { groupBy } from "../../util/group-by.ts";
import type { Engine } from "../engine.ts";
import { reachSchema, scopesIn } from "../reach.ts";
import { type FeedbackLabel, labelsIn } from "./feedback.ts";

export const calibrateOptionsSchema = reachSchema.extend({
  apply: z.boolean().default(false).describe("Make the refitted strictness the tenant's own"),
  export: z.boolean().default(false).describe("Include every run's labels, with the nine rewards for training"),
});
export type CalibrateOptions = z.input<typeof calibrateOptionsSchema>;

export interface Calibration {
  readonly labels: number;
  /** What recall served, against the labels. */
  readonly recall?: Scores;
  /** What the answers used, against the labels. */
  readonly answers?: Scores;
  /** The one in force before this call. */
  readonly strictness: number;
  /** Present once there are enough labels. */
  readonly refit?: { readonly strictness: number; readonly expected: Scores; readonly applied: boolean };
  readonly runs?: {
    readonly run: string;
    readonly labels: FeedbackLabel[];
    readonly rewards: Record<string, number>;
  }[];
}

function settingFor(tenant: string): string {
  return `strictness ${tenant}`;
}

/** The handle's own, or else the one that calibration gave the tenant. */
export async function strictnessFor(engine: Engine, tenant: string): Promise<number> {
  return engine.strictness ?? Number((await engine.store.setting(settingFor(tenant))) ?? DEFAULT_STRICTNESS);
}

/** Says which way a tenant's recall leans by its feedback, and which strictness would have fitted best. */
export async function calibrateStrictness(engine: Engine, input: CalibrateOptions = {}): Promise<Calibration> {
  const { tenant = DEFAULT_TENANT, subject, ...options } = parseInput(calibrateOptionsSchema, input, "options");
  if (options.apply && subject !== undefined) {
    throw new MemvouchError(
      "INVALID_INPUT",
      "Strictness is set for a whole tenant. Leave the subject out to apply it.",
    );
  }
  let labels: FeedbackLabel[] = [];
  for await (const scope of scopesIn(engine, { tenant, subject }))
    labels = labels.concat(await engine.scopes.read(scope, labelsIn));
  const strictness = await strictnessFor(engine, tenant);
  const { enough, ...refit } = refitStrictness(labels, strictness);
  if (options.apply && !enough) {
    throw new MemvouchError(
      "CONFLICT",
      `A refit takes ${LEAST_LABELS_TO_REFIT} labels, and there are ${labels.length}. Give more feedback first.`,
    );
  }
  if (options.apply) await engine.store.setSetting(settingFor(tenant), String(refit.strictness));
  return {
    labels: labels.length,
    ...biasOf(labels),
    strictness,
    refit: enough ? { ...refit, applied: options.apply } : undefined,
    runs: options.export
      ? Array.from(
          groupBy(labels, ({ run }) => run),
          ([run, labels]) => ({ run, labels, rewards: rewardsOf(labels) }),
        )
      : undefined,
  };
}
