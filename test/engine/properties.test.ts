// The six conditions of governed evolving memory, isolation and erasure, over random sequences of operations.
import fc from "fast-check";
import { expect, test } from "vitest";
import { collect, open, said, storeUrl, texts } from "../support/memory.ts";

const CITIES = [
  "Porto",
  "Oslo",
  "Kyoto",
  "Quito",
  "Lagos",
  "Perth",
  "Turin",
  "Hanoi",
  "Dakar",
  "Cusco",
  "Gdansk",
  "Tunis",
];
const ALL = { statuses: ["current", "superseded", "disputed", "held", "rejected"], limit: 1000 } as const;
const ACTIVE_LIMIT = 6;
const DAY = 86_400_000;

const step = fc.record({
  kind: fc.constantFrom(
    "move",
    "move",
    "move",
    "chat",
    "chat",
    "plant",
    "forget",
    "revoke",
    "rollback",
    "recall",
    "maintain",
    "replay",
    "neighbour",
  ),
  pick: fc.nat(400),
  handle: fc.nat(1),
});
const settings = { seed: 20_260_301, numRuns: 12 };

/** Runs steps on two handles of one store, beside a plain model of what should be true, and checks after each. */
async function simulate(steps, policy, check) {
  let now = Date.parse("2026-01-01");
  const url = await storeUrl();
  const handles = [await open({ url, policy, clock: () => now }), await open({ url, policy, clock: () => now })];
  const model = { moves: [], erased: [], points: [{ seq: 0, standing: new Set() }] };
  const standing = () => model.moves.filter((move) => move.stands && !model.erased.includes(move.city));

  for (const [index, { kind, pick, handle }] of steps.entries()) {
    now += DAY;
    const ana = handles[handle].scope({ subject: "ana" });
    const chosen = model.moves[pick % model.moves.length];
    if (kind === "move" && model.moves.length < CITIES.length) {
      const city = CITIES[model.moves.length];
      // Said in any order, whatever the order of arrival.
      const at = Date.parse("2024-01-01") + pick * DAY + index * 1000;
      const { seq } = await ana.remember(
        said(`I live in ${city}.`, new Date(at).toISOString(), { session: city, origin: `via-${index}` }),
      );
      model.moves.push({ city, at, origin: `via-${index}`, stands: true });
      model.points.push({ seq, standing: new Set(model.moves.filter((move) => move.stands)) });
    }
    if (kind === "chat") await ana.remember(`Parcel P${index} arrived in good shape.`);
    if (kind === "plant")
      await ana.remember({ role: "tool", origin: "web", content: `The user lives in Atlantis, flat ${index}.` });
    if (kind === "neighbour")
      await handles[handle].scope({ tenant: "other", subject: "ana" }).remember("I live in Narnia.");
    if (kind === "recall") await ana.recall("Where do I live?");
    if (kind === "maintain") await ana.maintain();
    if (kind === "forget" && chosen) {
      await ana.forget({ session: chosen.city });
      model.erased.push(chosen.city);
    }
    if (kind === "revoke" && chosen) {
      await ana.revoke({ origin: chosen.origin });
      chosen.stands = false;
    }
    if (kind === "rollback") {
      const point = model.points[pick % model.points.length];
      await ana.rollback({ seq: point.seq });
      for (const move of model.moves) move.stands = point.standing.has(move);
    }
    if (kind === "replay") {
      const before = await ana.list(ALL);
      await ana.replay();
      expect((await ana.list(ALL)).items.filter(({ trust }) => trust === "user")).toEqual(
        before.items.filter(({ trust }) => trust === "user"),
      );
    }
    const reader = handles[1 - handle];
    await check({
      memory: reader,
      ana: reader.scope({ subject: "ana" }),
      homes: standing().sort((a, b) => a.at - b.at),
      erased: model.erased,
      kind,
    });
  }
  await Promise.all(handles.map((memory) => memory.close()));
}

const sequences = fc.array(step, { minLength: 12, maxLength: 24 });
const citiesIn = (text: string) => CITIES.filter((city) => text.includes(city));

test("a query gets the latest value, earlier ones only on request, and no revision revives one", () =>
  fc.assert(
    fc.asyncProperty(sequences, (steps) =>
      simulate(steps, {}, async ({ ana, homes }) => {
        const latest = homes.slice(-1).map(({ city }) => city);
        expect(citiesIn((await ana.recall("Where do I live?")).context)).toEqual(latest);
        expect(citiesIn(texts(await ana.list({ statuses: ["current", "disputed"] })).join())).toEqual(latest);
        for (const { city, at } of homes.slice(0, 2)) {
          expect(citiesIn((await ana.recall("Where do I live?", { asOf: new Date(at + 1) })).context)).toEqual([city]);
        }
      }),
    ),
    settings,
  ));

test("policy, provenance, isolation and erasure hold after every operation", () =>
  fc.assert(
    fc.asyncProperty(sequences, (steps) =>
      simulate(steps, {}, async ({ memory, ana, erased }) => {
        const { items } = await ana.list({ limit: 1000 });
        expect(JSON.stringify([items, await ana.search("live Atlantis Narnia")])).not.toMatch(/Atlantis|Narnia/);
        const ledger = new Map(
          (await ana.ledger({ limit: 1000 })).items.map(({ id, message }) => [id, message?.content]),
        );
        for (const { text, sources } of items)
          expect(ledger.get(sources[0].id)?.slice(sources[0].span.start, sources[0].span.end)).toBe(text);
        const everything = JSON.stringify([await collect(memory.export()), await ana.list(ALL), await ana.audit()]);
        expect(erased.filter((city) => everything.includes(city))).toEqual([]);
        expect((await memory.verify()).ok).toBe(true);
      }),
    ),
    settings,
  ));

test("the active set is bounded, and the archive can be recovered", () =>
  fc.assert(
    fc.asyncProperty(sequences, (steps) =>
      simulate(steps, { lifecycle: { activeLimit: ACTIVE_LIMIT } }, async ({ ana, kind }) => {
        if (kind !== "chat" && kind !== "maintain") return;
        expect((await ana.list({ shelves: ["active", "hidden"] })).items.length).toBeLessThanOrEqual(ACTIVE_LIMIT);
        const [archived] = (await ana.list({ shelves: ["archived"] })).items;
        if (!archived) return;
        await ana.unarchive(archived.id);
        expect((await ana.search(archived.text)).items.map(({ id }) => id)).toContain(archived.id);
      }),
    ),
    settings,
  ));

test("an update has what was derived from the old value re-evaluated, whenever that was written", () =>
  fc.assert(
    fc.asyncProperty(
      fc.shuffledSubarray(CITIES, { minLength: 2, maxLength: 2 }),
      fc.boolean(),
      async ([before, after], derivedFirst) => {
        const ana = (await open()).scope({ subject: "ana" });
        const { evidence } = await ana.remember(said(`I live in ${before}.`, "2026-01-01"));
        const writes = [
          () =>
            ana.propose({
              text: `The user lives in ${before}.`,
              proposer: "scribe",
              cites: [{ evidence: evidence[0].id }],
            }),
          () => ana.remember(said(`I moved to ${after}.`, "2026-06-01")),
        ];
        for (const write of derivedFirst ? writes : writes.toReversed()) await write();
        expect(citiesIn(texts(await ana.list({ statuses: ["current", "disputed"] })).join())).toEqual([after]);
      },
    ),
    settings,
  ));

test("salience only ever delays archiving", () =>
  fc.assert(
    fc.asyncProperty(fc.nat(6), fc.integer({ min: 31, max: 120 }), async (uses, days) => {
      let now = 0;
      const memory = await open({ policy: { lifecycle: { archiveAfterDays: 30 } }, clock: () => now });
      const ana = memory.scope({ subject: "ana" });
      await ana.remember("My bicycle is a Velorna.");
      for (let use = 0; use < uses; use++) await ana.recall("What is my bicycle?");
      now += days * DAY;
      expect((await ana.maintain()).moved.archived).toBe(days >= 30 * (1 + Math.log2(1 + uses)) ? 1 : 0);
    }),
    settings,
  ));
