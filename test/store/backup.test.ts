import { expect, test } from "vitest";
import { backupStore } from "../../src/index.ts";
import { open, openScope, sqlitePath, texts } from "../support/memory.ts";

test("a backup of a store in use is whole, and overwrites nothing", async () => {
  const [from, to] = [sqlitePath(), sqlitePath()];
  const ana = await openScope({ url: from });
  await ana.remember("I keep bees.");
  const writing = (async () => {
    for (let n = 0; n < 30; n++) await ana.remember(`Parcel P${n} arrived.`);
  })();
  expect(await backupStore({ from, to })).toMatchObject({ ok: true, ledgers: 1 });
  await writing;
  expect(texts(await (await open({ url: to })).scope({ subject: "ana" }).list())).toContain("I keep bees.");
  await expect(backupStore({ from, to })).rejects.toMatchObject({ code: "CONFLICT" });
  await expect(backupStore({ from: `${from}.typo`, to: sqlitePath() })).rejects.toMatchObject({ code: "NOT_FOUND" });
});
