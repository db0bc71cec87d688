import { readFileSync } from "node:fs";
import { DatabaseSync } from "@photostructure/sqlite";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { openDatabase } from "../../src/adapters/stores/open-store.ts";
import { SqlStore } from "../../src/adapters/stores/sql/sql-store.ts";
import { DEFAULT_POLICY } from "../../src/domain/policy.ts";
import { scopeOf } from "../../src/domain/scope.ts";
import { createEngine } from "../../src/engine/create-engine.ts";
import { memoryStore } from "../../src/engine/memory-store.ts";
import { Postings, placeAt, seqOf } from "../../src/indexing/postings.ts";
import { TAG } from "../../src/ports/lookup.ts";
import { seededRandom } from "../../src/util/random.ts";
import { cosine, quantize } from "../../src/vectors/embedding.ts";
import { open, said, sqlitePath, storeUrl, texts, wordEmbedder } from "../support/memory.ts";
import { runSql } from "../support/sql.ts";

const ANA = { subject: "ana" };
const user = (content: string, more = {}) => ({ role: "user" as const, content, ...more });
const parcels = (count: number, more = (_: number) => ({})) =>
  Array.from({ length: count }, (_, n) => user(`Parcel P${n} went to bay ${n % 7}.`, more(n)));

/** A new process's handle, which counts the ledger entries that it fetches. */
async function counting(url: string) {
  const store = new SqlStore(await openDatabase(url));
  const counts = { entries: 0 };
  const counted = (reader) => {
    const fetch = reader.fetch.bind(reader);
    reader.fetch = async (wanted) => {
      const fetched = await fetch(wanted);
      counts.entries += fetched.entries.length;
      return fetched;
    };
    return reader;
  };
  const [reader, transaction] = [store.reader.bind(store), store.transaction.bind(store)];
  store.reader = (scope) => counted(reader(scope));
  store.transaction = (scope, work, weight) => transaction(scope, (inside) => work(counted(inside)), weight);
  const memory = memoryStore(
    createEngine({ store, embedder: wordEmbedder(), policy: DEFAULT_POLICY, notify() {}, now: Date.now }),
  );
  return { memory, ana: memory.scope(ANA), counts };
}

test("a new process fetches a few hundred entries of a large subject, whatever it is asked", async () => {
  const url = await storeUrl();
  const writer = (await open({ url, embedder: wordEmbedder(), comparer: false })).scope(ANA);
  const { evidence } = await writer.remember(user("I keep bees.", { session: "first", metadata: { topic: "hive" } }));
  for (let batch = 0; batch < 3; batch++)
    await writer.remember(
      parcels(1000, (n) => ({ session: `s${batch}-${n >> 4}` })).map((one) => ({
        ...one,
        content: `${one.content.slice(0, -1)} on day ${batch}.`,
      })),
    );
  const calls = {
    search: async (ana) => expect(texts(await ana.search("bees"))[0]).toBe("I keep bees."),
    session: async (ana) =>
      expect(texts(await ana.search("parcel bees", { session: "first" }))).toEqual(["I keep bees."]),
    metadata: async (ana) =>
      expect(texts(await ana.search("parcel bees", { metadata: { topic: "hive" } }))).toEqual(["I keep bees."]),
    list: async (ana) => expect((await ana.list({ limit: 5 })).items).toHaveLength(5),
    remember: async (ana) => expect((await ana.remember("I mend clocks.")).promoted).toHaveLength(1),
    forget: async (ana) => expect(await ana.forget({ evidence: evidence[0].id })).toMatchObject({ memories: 1 }),
  };
  for (const [name, call] of Object.entries(calls)) {
    const { memory, ana, counts } = await counting(url);
    await call(ana);
    await memory.close();
    expect(counts.entries, name).toBeLessThan(600);
  }
  expect((await (await open({ url })).verify()).ok).toBe(true);
});

test("a process that has kept nothing answers as one that wrote it all", async () => {
  const url = await storeUrl();
  const options = { url, embedder: wordEmbedder(), comparer: false as const, clock: () => Date.UTC(2026, 5, 1) };
  const warm = (await open(options)).scope(ANA);
  const story = [
    "I live in Lisbon.",
    "I'm allergic to walnuts.",
    "Keep answers short.",
    "I moved to Porto.",
    "I live in Porto.",
  ];
  const ids = [];
  for (const [at, text] of story.entries()) {
    ids.push((await warm.remember(said(text, `2026-0${at + 1}-01`, { session: "life", name: "Ana" }))).promoted[0].id);
    await warm.remember(
      parcels(250, () => ({ session: `work ${at}`, name: "Bo" })).map((one) => ({
        ...one,
        content: `${one.content} Run ${at}.`,
      })),
    );
    await warm.search("parcel bay Porto");
  }
  await warm.forget({ memory: ids[2] });
  await warm.remember("I keep bees.");
  for (const query of [
    "Where do I live?",
    "parcel P17 bay 3",
    "What can I bake?",
    "What did Ana say of a parcel?",
    "Where did I live in February?",
  ]) {
    const cold = (await open(options)).scope(ANA);
    expect((await cold.search(query)).items).toEqual((await warm.search(query)).items);
    expect((await cold.recall(query)).context).toBe((await warm.recall(query)).context);
  }
  expect((await warm.replay({ dryRun: true })).changes).toEqual([]);
});

test.each([
  [384, 0],
  [100, 0],
  [384, 2],
])("sign bits find the nearest of many vectors of %i dimensions, offset by %i", async (dimensions, offset) => {
  const random = seededRandom("vectors");
  const noise = () => Array.from({ length: dimensions }, () => random() - 0.5);
  const topics = Array.from({ length: 150 }, noise);
  const near = (topic: number) => noise().map((value, i) => value + topics[topic][i] + offset * 0.3);
  const vectors = new Map(Array.from({ length: 1500 }, (_, n) => [`N${n}x`, near(n % 150)]));
  const query = near(7);
  const embed = async (batch) => batch.map((text) => vectors.get(/N\d+x/.exec(text)?.[0]) ?? query);
  const ana = (await open({ url: await storeUrl(), embedder: { id: "topics", embed }, comparer: false })).scope(ANA);
  for (const names of [[...vectors.keys()].slice(0, 1000), [...vectors.keys()].slice(1000)])
    await ana.remember(names.map((name) => ({ role: "document", content: `Sheet ${name}.`, origin: name })));
  const likeness = (name: string) => cosine(quantize(query), quantize(vectors.get(name)));
  const exact = [...vectors.keys()].sort((a, b) => likeness(b) - likeness(a)).slice(0, 10);
  expect(texts(await ana.search("anything", { limit: 10 })).sort()).toEqual(
    exact.map((name) => `Sheet ${name}.`).sort(),
  );
});

test("verify finds an index that has lost a list, and a replay builds it anew", async () => {
  const url = await storeUrl();
  await (await open({ url })).scope(ANA).remember(parcels(3));
  await runSql(url, "delete from lists where key = (select max(key) from lists)");
  const memory = await open({ url });
  expect((await memory.verify()).scopes[0].faults[0].problem).toContain("the indexes do not match");
  await memory.scope(ANA).replay();
  expect((await memory.verify()).ok).toBe(true);
});

test("a write keeps a term's list without the assistant's passages, and it stays whole when the rows are let go", async () => {
  const store = new SqlStore(await openDatabase(await storeUrl()));
  const engine = createEngine({ store, policy: DEFAULT_POLICY, notify() {}, now: Date.now });
  const memory = memoryStore(engine);
  const ana = memory.scope(ANA);
  await ana.remember([
    user("I keep a ferret."),
    { role: "assistant", content: "A ferret sleeps for most of the day." },
  ]);
  await ana.remember("The ferret bit my uncle.");
  const state = await engine.scopes.open(scopeOf("default", "ana"));
  const seqsIn = (list: Postings) => list.places().map(seqOf);
  const lighter = state.lightened(Infinity);
  // Outside `read`, only what is at hand can be asked for.
  expect(seqsIn(lighter.holdersOf("ferret", TAG.known))).toEqual([1, 3]);
  expect(seqsIn(await lighter.read(() => lighter.holdersOf("ferret", TAG.retold)))).toEqual([1, 2, 3]);
  expect(() => state.lightened(0).holdersOf("ferret", TAG.known)).toThrow("outside `read`");
  await memory.close();
});

test("a list holds what a sorted map would", () => {
  const edits = fc.array(fc.tuple(fc.integer({ min: 1, max: 12 }), fc.option(fc.nat(99), { nil: undefined })));
  fc.assert(
    fc.property(edits, (steps) => {
      const [list, map] = [new Postings(), new Map<number, number>()];
      for (const [seq, tags] of steps) {
        list.set(placeAt(seq), tags === undefined ? undefined : [seq, 0, tags]);
        if (tags === undefined) map.delete(seq);
        else map.set(seq, tags);
      }
      const held = Array.from({ length: list.length }, (_, at) => [list.seq(at), list.column(at, 2)]);
      expect(held).toEqual([...map].sort(([a], [b]) => a - b));
    }),
    { seed: 7 },
  );
});

if (process.env.MEMVOUCH_TEST_STORE !== "postgres")
  describe("in a SQLite file", () => {
    test("many erasures among many writes leave no word, vector or sign bits behind, and do not rewrite the file", async () => {
      const url = sqlitePath();
      const random = seededRandom("erasures");
      const vectors = new Map<string, number[]>();
      const embed = async (batch: string[]) =>
        batch.map((text) => {
          const name = /Zq\w+/.exec(text)?.[0] ?? text;
          vectors.set(name, vectors.get(name) ?? Array.from({ length: 128 }, () => random() - 0.5));
          return vectors.get(name);
        });
      const memory = await open({ url, embedder: { id: "random", embed }, comparer: false });
      const nameOf = (n: number) =>
        `Zq${[...n.toString(10).padStart(4, "0")].map((digit) => "bcdfghjklm"[digit]).join("")}x`;
      const scopes = ["ana", "bo"].map((subject) => memory.scope({ subject }));
      const stored = [];
      for (let round = 0; round < 12; round++) {
        const scope = scopes[Number(round % 6 === 5)];
        const names = Array.from({ length: 120 }, (_, n) => nameOf(120 * round + n));
        const { evidence, promoted } = await scope.remember(
          names.map((name) => user(`We met ${name} at the ${"long ".repeat(random() * 30)}pier.`)),
        );
        stored.push(...names.map((name, n) => ({ scope, name, id: evidence[n].id })));
        for (const { id } of promoted.slice(0, 5)) await scope.archive(id);
      }
      const reader = new DatabaseSync(url);
      const signs = reader
        .prepare("select bytes from lists where width = 12")
        .all()
        .map(({ bytes }) => Buffer.from(bytes));
      const rowids = () => reader.prepare("select max(rowid) as last from memories").get().last;
      const before = rowids();
      const erased = stored.filter(() => random() < 0.15);
      for (const { scope, id } of erased) await scope.forget({ evidence: id });

      const file = Buffer.concat([readFileSync(url), readFileSync(`${url}-wal`)]);
      const text = file.toString("latin1").toLowerCase();
      expect(erased.filter(({ name }) => text.includes(name.toLowerCase())).map(({ name }) => name)).toEqual([]);
      expect(
        erased.filter(({ name }) => file.includes(Buffer.from(quantize(vectors.get(name)).buffer, 0, 24))),
      ).toEqual([]);
      const codesIn = (chunks: Buffer[]) =>
        chunks.flatMap((bytes) =>
          Array.from({ length: bytes.length / 48 }, (_, n) => bytes.toString("hex", 48 * n + 32, 48 * n + 48)),
        );
      const left = new Set(
        codesIn(
          reader
            .prepare("select bytes from lists where width = 12")
            .all()
            .map(({ bytes }) => Buffer.from(bytes)),
        ),
      );
      const gone = codesIn(signs).filter((code) => !left.has(code));
      expect(gone.length).toBeGreaterThan(100);
      expect(gone.filter((code) => file.includes(Buffer.from(code, "hex")))).toEqual([]);
      expect(rowids()).toBeGreaterThanOrEqual(before);
      reader.close();
      expect((await memory.verify()).ok).toBe(true);
    });
  });
