import { z } from "zod";
import { MemvouchError } from "../../domain/errors.ts";
import { LIMITS } from "../../domain/limits.ts";

const Depth = z.int().min(1).max(LIMITS.pageSize);

const Schema = z.object({
  /** How many memories count as retrieved. */
  k: Depth.default(10),
  /** Further values of k at which recall and tokens are measured. */
  sweep: z.array(Depth).default([1, 3, 5]),
  budgetTokens: z.int().min(1).max(LIMITS.budgetTokens).default(1000),
  /** Settings at which over-use and under-use are measured, for systems that have a strictness. */
  strictness: z.array(z.number().min(0).max(1)).default([]),
});

export type EvalSettings = z.output<typeof Schema>;
export type SettingsInput = z.input<typeof Schema>;

export function settingsOf(input: SettingsInput): EvalSettings {
  const result = Schema.safeParse(input);
  if (!result.success) {
    const problems = result.error.issues.map(({ path, message }) => `${String(path[0])}: ${message}`);
    throw new MemvouchError("INVALID_INPUT", `Cannot evaluate with these settings. ${problems.join("; ")}.`);
  }
  const ascending = (values: readonly number[]): number[] => [...new Set(values)].sort((a, b) => a - b);
  const { k, sweep, strictness } = result.data;
  return { ...result.data, sweep: ascending([...sweep, k]), strictness: ascending(strictness) };
}
