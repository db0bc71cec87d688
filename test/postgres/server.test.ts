import { describe, expect, onTestFinished, test } from "vitest";
import { migrateStore } from "../../src/index.ts";
import { collect, open, openScope, said, sqlitePath, texts, wordEmbedder } from "../support/memory.ts";
import { lacks } from "../support/needs.ts";
import { execute, postgresUrl } from "../support/postgres.ts";
import { canStartPostgres, startPostgres } from "../support/postgres-server.ts";

const schemaOf = (url: string) => new URL(url).searchParams.get("schema");

test("a newer or foreign schema is refused untouched, and no error shows a password", async () => {
  const [newer, foreign] = [await postgresUrl(), await postgresUrl()];
  await open({ url: newer });
  await execute(newer, `update ${schemaOf(newer)}.settings set value = '99' where name = 'format'`);
  await expect(open({ url: newer })).rejects.toMatchObject({ code: "STORE_NEWER" });

  await execute(
    foreign,
    `drop schema if exists ${schemaOf(foreign)} cascade; create schema ${schemaOf(foreign)} create table orders (id int)`,
  );
  await expect(open({ url: foreign })).rejects.toMatchObject({ code: "STORE_FOREIGN" });
  expect((await execute(foreign, `select 1 from pg_tables where schemaname = '${schemaOf(foreign)}'`)).rowCount).toBe(
    1,
  );

  const wrong = Object.assign(new URL(newer), { password: "opensesame", pathname: "/nowhere" });
  const error = await open({ url: wrong.href }).catch((thrown) => thrown);
  expect(error.code).toBe("STORE_UNAVAILABLE");
  expect(error.message).not.toContain("opensesame");
});

test("migrate moves a store to PostgreSQL and back, whole, without embedding again", async () => {
  const [from, to, back] = [sqlitePath(), await postgresUrl(), sqlitePath()];
  const embedder = {
    id: "signed",
    embed: async (batch) =>
      (await wordEmbedder().embed(batch)).map((vector) => vector.map((value, index) => value - (index % 7) / 9)),
  };
  const source = await open({ url: from, embedder, policy: { version: "v3" } });
  const ana = source.scope({ subject: "ana" });
  await ana.remember(
    Array.from({ length: 1100 }, (_, n) => said(`Parcel P${n} arrived.`, "2026-01-01", { session: `s${n % 100}` })),
  );
  await ana.forget({ session: "s7" });
  await ana.recall("Did parcel P1 arrive?");
  const { key } = await source.keys.create({ role: "app" });
  const search = async (memory) =>
    (await memory.scope({ subject: "ana" }).search("parcel P12", { now: "2026-02-01" })).items;
  const expected = { found: await search(source), lines: await collect(source.export()) };
  await source.close();

  expect(await migrateStore({ from, to })).toEqual({ ok: true, ledgers: 1, entries: 1101 });
  await expect(migrateStore({ from, to })).rejects.toMatchObject({ code: "CONFLICT" });
  expect((await migrateStore({ from: to, to: back })).ok).toBe(true);
  for (const url of [to, back]) {
    const copy = await open({ url, embedder });
    expect({ found: await search(copy), lines: await collect(copy.export()) }).toEqual(expected);
    expect(await copy.stats()).toMatchObject({ policy: "v3", costs: { embeddedTexts: 1100, recall: { calls: 1 } } });
    expect(await copy.keys.authenticate(key)).toMatchObject({ role: "app" });
  }
  const nearest = await execute(
    to,
    `select min(embedding <=> embedding) as distance from ${schemaOf(to)}.memories where seq = 1`,
  );
  expect(nearest.rows[0].distance).toBeCloseTo(0);
});

describe.skipIf(lacks("a PostgreSQL server of its own to crash", canStartPostgres))("when the database crashes", () => {
  test("calls fail clearly, no acknowledged write is lost, and the same handle goes on", async () => {
    const server = await startPostgres();
    onTestFinished(() => server.remove());
    const memory = await open({ url: server.url, notify: () => {} });
    const ana = memory.scope({ subject: "ana" });
    const parcel = (n: number) => said(`Parcel P${n} arrived.`, "2026-01-01", { ref: `p${n}` });
    const numbers = Array.from({ length: 40 }, (_, n) => n);
    const writes = numbers.map((n) => ana.remember(parcel(n)));
    const settled = Promise.allSettled(writes);
    await writes[0];
    server.crash();
    const results = await settled;
    await expect(ana.remember(parcel(39))).rejects.toMatchObject({ code: "STORE_UNAVAILABLE" });
    server.start();

    const acknowledged = numbers.filter((n) => results[n].status === "fulfilled").map((n) => parcel(n).content);
    expect(texts(await (await openScope({ url: server.url })).list())).toEqual(expect.arrayContaining(acknowledged));
    for (const n of numbers) await ana.remember(parcel(n));
    expect(await memory.verify()).toMatchObject({ ok: true, scopes: [{ entries: 40 }] });
  });
});
