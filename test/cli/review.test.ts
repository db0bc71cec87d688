import { join } from "node:path";
import { expect, test } from "vitest";
import { cliIn } from "../support/cli.ts";
import { open, scratchFolder } from "../support/memory.ts";

test("review covers every subject, and a bulk decision that partly fails says so and exits with 1", async () => {
  const folder = scratchFolder();
  const memory = await open({ url: join(folder, "m.db") });
  for (const subject of ["ana", "bo"])
    await memory.scope({ subject }).remember({ role: "tool", origin: "crm", content: "The user prefers aisle seats." });
  const cli = cliIn(folder, { MEMVOUCH_DB: "m.db" });
  const { items } = JSON.parse((await cli(["review", "queue", "--json"])).out);
  const ids = [...items.map(({ id }) => id), "unknown"].join();
  const { code, out } = await cli(["review", "decide", "approved", "--ids", ids]);
  expect([code, out]).toEqual([1, expect.stringMatching(/unknown: It is not waiting.*Decided 2 of 3 candidates/s)]);
  expect((await memory.stats()).memories).toMatchObject({ promoted: 2, held: 0 });
});
