// Fails every call to the database and to the models, one at a time, as SQLite's own tests do with I/O.
import { expect, test } from "vitest";
import { openDatabase } from "../../src/adapters/stores/open-store.ts";
import { SqlStore } from "../../src/adapters/stores/sql/sql-store.ts";
import { DEFAULT_POLICY } from "../../src/domain/policy.ts";
import { createEngine } from "../../src/engine/create-engine.ts";
import { memoryStore } from "../../src/engine/memory-store.ts";
import { MemvouchError } from "../../src/index.ts";
import { open, said, storeUrl, texts, wordEmbedder } from "../support/memory.ts";

/** Each step can be tried again, as a caller would after an error. */
const STEPS = [
  (ana) =>
    ana.remember([
      said("I live in Lisbon. My locker word is QUOKKA-77.", "2026-01-01", { ref: "m1" }),
      said("I keep bees.", "2026-01-02", { ref: "m2" }),
    ]),
  (ana) => ana.remember(said("I moved to Porto.", "2026-03-01", { ref: "m3" })),
  (ana) => ana.recall("Where do I live?"),
  async (ana) => {
    const { items } = await ana.search("QUOKKA-77", { maxLagMs: 0 });
    for (const { id } of items.filter(({ text }) => text.includes("QUOKKA"))) await ana.forget({ memory: id });
  },
];

test.each(["before the call", "inside a transaction", "after the call"])(
  "a failure %s loses nothing and doubles nothing",
  async (when) => {
    const url = await storeUrl();
    const witness = await open({ url });
    const real = await openDatabase(url);
    let countdown = 0;
    const trip = (here: string) => {
      if (here === when && --countdown === 0) throw new MemvouchError("STORE_UNAVAILABLE", "Injected.");
    };
    const faulty =
      (call) =>
      async (...args) => {
        trip("before the call");
        const result = await call(...args);
        trip("after the call");
        return result;
      };
    const store = new SqlStore({
      dialect: real.dialect,
      lightWriteMs: real.lightWriteMs,
      query: faulty((work) => real.query(work)),
      snapshot: faulty((work) => real.snapshot(work)),
      locked: faulty((lock, work) =>
        real.locked(lock, (sql) =>
          work(
            sql.withPlugin({
              transformQuery: ({ node }) => node,
              async transformResult({ result }) {
                trip("inside a transaction");
                return result;
              },
            }),
          ),
        ),
      ),
      scrub: faulty((also) => real.scrub(also)),
      compact: faulty(async () => {}),
      close: () => real.close(),
    });
    const embedder = { id: "words", embed: faulty(wordEmbedder().embed) };
    const memory = memoryStore(
      createEngine({ store, embedder, policy: DEFAULT_POLICY, notify: () => {}, now: Date.now }),
    );

    let round = 0;
    do {
      round += 1;
      countdown = round;
      const owner = { subject: `round ${round}` };
      for (const step of STEPS) {
        await step(memory.scope(owner)).catch((error) => {
          expect(error.message).toContain("Injected.");
          return step(memory.scope(owner));
        });
      }
      await witness.scope(owner).search("anything", { maxLagMs: 0 });
      const { items } = await witness.scope(owner).list();
      expect(
        items.map(({ text, status, sources }) => [text, status, sources.length]),
        `round ${round}`,
      ).toEqual([
        ["I moved to Porto.", "current", 1],
        ["I keep bees.", "current", 1],
        ["I live in Lisbon.", "superseded", 1],
      ]);
      const isSpent = countdown <= 0;
      countdown = -1;
      expect(texts(await memory.scope(owner).list())).toEqual(texts({ items }));
      if (!isSpent) break;
    } while (round < 500);
    await memory.close();
    expect(round).toBeGreaterThan(15);
    expect(round).toBeLessThan(500);
    expect((await witness.verify()).ok).toBe(true);
  },
);
