/**
 * For `describe.skipIf(lacks("Chromium", found))`. A machine that lacks something skips its tests and says so.
 * In CI nothing may be skipped, so there the lack is a failure.
 */
export function lacks(what: string, present: unknown): boolean {
  if (present) return false;
  if (process.env.CI) throw new Error(`CI needs ${what}`);
  process.stderr.write(`\nSKIPPED: tests that need ${what}, which this machine lacks.\n`);
  return true;
}
