import { describe, expect, test } from "vitest";
import { open, storeUrl, texts, wordEmbedder } from "../support/memory.ts";
import { runSql } from "../support/sql.ts";

const ANA = { subject: "ana" };

describe("a backup that is restored under a running server", () => {
  const each = (sql: (table: string) => string) => ["scopes", "ledger", "memories", "lists"].map(sql).join(";");

  test.each([0, 1, 3])("is seen as it is, after %i writes by another process", async (writes) => {
    const url = await storeUrl();
    const server = await open({ url });
    const ana = server.scope(ANA);
    await ana.remember("I keep bees.");
    await runSql(
      url,
      each((table) => `create table saved_${table} as select * from ${table}`),
    );
    await ana.remember("I play the oboe.");
    await runSql(
      url,
      each((table) => `delete from ${table}; insert into ${table} select * from saved_${table}`),
    );
    const other = (await open({ url })).scope(ANA);
    const later = ["I own a kayak.", "I speak Czech.", "I grow figs."].slice(0, writes);
    for (const text of later) await other.remember(text, { session: "later" });

    expect(texts(await ana.list()).sort()).toEqual(["I keep bees.", ...later].sort());
    expect((await ana.forget({ session: "later" })).memories).toBe(writes);
    expect(texts(await other.list())).toEqual(["I keep bees."]);
    expect((await server.verify()).ok).toBe(true);
  });
});

describe("verify", () => {
  async function seeded() {
    const url = await storeUrl();
    const memory = await open({ url, embedder: wordEmbedder() });
    const { promoted, held } = await memory.scope(ANA).remember([
      { role: "user", content: "I keep bees. I play the oboe." },
      { role: "tool", origin: "crm", content: "The user prefers aisle seats." },
    ]);
    return { url, memory, promoted, held };
  }

  test.each([
    ["a held memory that was promoted", "update memories set outcome = 'promoted' where outcome = 'held'", 2],
    ["a promoted memory that was rejected", "update memories set outcome = 'rejected' where seq = 1", 1],
    ["a message's only memory deleted", "delete from memories where seq = 2", 2],
    ["one of two memories deleted", "delete from memories where seq = 1 and start > 0", 1],
    ["a vector that was removed", "update memories set embedding = null where seq = 1", 1],
    ["a memory that cannot be read", "update memories set detail = '[' where seq = 2", 2],
  ])("finds %s", async (_, sql, seq) => {
    const { url, memory } = await seeded();
    expect((await memory.verify()).ok).toBe(true);
    await runSql(url, sql);
    expect(await memory.verify()).toMatchObject({ ok: false, scopes: [{ faults: [{ seq }] }] });
  });

  test("passes after each kind of honest change, and a replay mends what it finds", async () => {
    const { url, memory, promoted, held } = await seeded();
    const ana = memory.scope(ANA);
    for (const change of [
      () => ana.review.edit(held[0].id, "Likes the aisle.", { reviewer: "rita" }),
      () => ana.correct(promoted[1].id, "I play the flute."),
      () => ana.forget({ memory: promoted[0].id }),
      () => ana.revoke({ origin: "crm" }),
      () => ana.rollback({ seq: 2 }),
      () =>
        runSql(url, "delete from memories where seq = 2").then(async () => (await open({ url })).scope(ANA).replay()),
    ]) {
      await change();
      expect((await memory.verify()).scopes[0].faults).toEqual([]);
    }
  });
});

test("a recall is in the audit trail by the time that it returns", async () => {
  const url = await storeUrl();
  const [ana, witness] = [(await open({ url })).scope(ANA), (await open({ url })).scope(ANA)];
  await ana.remember("I keep bees.");
  const { run } = await ana.recall("Do I keep bees?");
  expect((await witness.audit()).items.map(({ id }) => id)).toEqual([run]);
});

test("erasing a subject leaves no backlog", async () => {
  const memory = await open();
  await memory.scope(ANA).remember("I keep bees.");
  await memory.scope(ANA).forget({ all: true });
  expect(await memory.stats()).toMatchObject({ unbuiltEntries: 0, lagMs: 0 });
});

test("a change of policy reaches a store that is already open", async () => {
  const url = await storeUrl();
  const ana = (await open({ url })).scope(ANA);
  await ana.remember("I keep bees.");
  const strict = { promotion: [{ action: "review" as const }], access: [{ roles: "doctor" }] };
  await open({ url, policy: { version: "strict", ...strict } });
  expect(texts(await ana.recall("Do I keep bees?"))).toEqual([]);
  expect((await ana.remember("I play the oboe.")).held).toHaveLength(1);
  await open({ url, policy: { version: "open" } });
  expect(texts(await ana.recall("Do I keep bees?"))).toEqual(["I keep bees."]);
});

describe("a write with an idempotency key", () => {
  const attempt = { ...ANA, idempotencyKey: "k1", request: "bees" };
  const write = (scope) => scope.remember("I keep bees.");

  test("can be tried again at once after the database failed under it", async () => {
    const url = await storeUrl();
    const memory = await open({ url });
    const failing = memory.once(attempt, async (scope) => {
      await write(scope);
      await runSql(url, "alter table requests rename to away");
      throw new Error("The database went down.");
    });
    await expect(failing).rejects.toThrow("went down");
    await runSql(url, "alter table away rename to requests");
    expect((await memory.once(attempt, write)).promoted).toHaveLength(1);
    expect((await memory.stats()).entries).toBe(1);
  });

  test("waits for another process only while that renews its lease", async () => {
    const url = await storeUrl();
    const memory = await open({ url });
    await memory.once(attempt, async () => {
      await expect(memory.once(attempt, write)).rejects.toMatchObject({ code: "BUSY" });
    });
    const leaseUntil = (until: number) =>
      runSql(url, `update requests set state = 'running', reply = 'other ${until}'`);
    await leaseUntil(Date.now() + 3_600_000);
    await expect(memory.once(attempt, write)).rejects.toMatchObject({ code: "BUSY" });
    await leaseUntil(Date.now() - 1);
    expect((await memory.once(attempt, write)).promoted).toHaveLength(1);
  });
});
