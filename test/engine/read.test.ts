import { describe, expect, test } from "vitest";
import { open, openScope, said, texts } from "../support/memory.ts";

describe("list", () => {
  test("pages through everything once, while more is written", async () => {
    const ana = await openScope();
    await ana.remember(
      Array.from({ length: 9 }, (_, n) => said(`Crate A${n} holds rope. Crate B${n} holds nails.`, "2026-01-01")),
    );
    const whole = texts(await ana.list());
    const paged = [];
    let cursor: string | undefined;
    do {
      const page = await ana.list({ limit: 5, cursor });
      paged.push(...texts(page));
      cursor = page.nextCursor;
      await ana.remember(`A parcel P${paged.length} arrived.`);
    } while (cursor);
    expect(whole.join(" ").match(/Crate/g)).toHaveLength(18);
    expect(paged).toEqual(whole);
    await expect(ana.list({ cursor: "nonsense" })).rejects.toMatchObject({ code: "INVALID_INPUT" });
  });

  test("shows what was not promoted only when asked", async () => {
    const ana = await openScope();
    await ana.remember("Thanks!");
    expect((await ana.list()).items).toEqual([]);
    expect((await ana.list({ statuses: ["rejected"] })).items).toMatchObject([
      { status: "rejected", decision: { rule: "filler", policy: "default" } },
    ]);
  });
});

describe("filters", () => {
  const projects = [
    said("The Alder project ships boats.", "2026-01-01", {
      session: "a",
      metadata: { team: "ops", rank: 1, tags: ["sea"] },
    }),
    said("The Birch project ships kites.", "2026-02-01", {
      session: "b",
      metadata: { team: "ops", rank: 3, owner: { site: "Lund" } },
    }),
    said("The Cedar project ships lamps.", "2026-03-01", { session: "b", origin: "chat", metadata: { team: "lab" } }),
  ];
  test.each([
    [{ metadata: { team: "ops" } }, "Alder Birch"],
    [{ metadata: { rank: { $gte: 2 } } }, "Birch"],
    [{ metadata: { tags: "sea" } }, "Alder"],
    [{ metadata: { owner: { site: "Lund" } } }, "Birch"],
    [{ metadata: { team: { $nin: ["ops"] } } }, "Cedar"],
    [{ metadata: { $or: [{ rank: 1 }, { rank: { $exists: false } }] } }, "Alder Cedar"],
    [{ metadata: { constructor: { $exists: true } } }, ""],
    [{ session: "b" }, "Birch Cedar"],
    [{ origin: "chat" }, "Cedar"],
    [{ since: "2026-02-01", until: "2026-03-01" }, "Birch"],
    [{ policyVersion: "other" }, ""],
  ])("%j", async (filter, expected) => {
    const ana = await openScope();
    await ana.remember(projects);
    const names = (result) =>
      texts(result)
        .map((text) => text.split(" ")[1])
        .sort()
        .join(" ");
    expect(names(await ana.search("project ships", filter))).toBe(expected);
    expect(names(await ana.list(filter))).toBe(expected);
  });

  test("apply before the cut to the best few", async () => {
    const ana = await openScope();
    const louder = Array.from({ length: 300 }, (_, n) => said(`Kayak K${n} is a kayak among kayaks.`, "2026-01-01"));
    await ana.remember([
      ...louder,
      said("Last spring we hired a rather old and leaky kayak.", "2026-01-01", { metadata: { mine: true } }),
    ]);
    expect(texts(await ana.search("kayak", { limit: 1, metadata: { mine: true } }))).toEqual([
      expect.stringContaining("leaky"),
    ]);
  });

  test("an unknown operator is named", async () => {
    const ana = await openScope();
    await expect(ana.search("x", { metadata: { rank: { $near: 1 } } })).rejects.toThrow(/\$near is not an operator/);
  });
});

test("an expired memory is not served, and explain says why", async () => {
  let now = Date.parse("2026-01-01");
  const ana = await openScope({ clock: () => now });
  await ana.remember("My parking spot is B14.", { expiresAt: "2026-02-01" });
  expect((await ana.recall("What is my parking spot?")).context).toContain("B14");
  now = Date.parse("2026-02-02");
  const { context, trace } = await ana.explain("What is my parking spot?");
  expect(context).toBe("");
  expect(trace).toMatchObject([{ droppedAt: "filter", reason: expect.stringMatching(/expire/i) }]);
  expect(texts(await ana.search("parking"))).toEqual([]);
  // `now` anchors the words of a query. It is no way round an expiry.
  expect(texts(await ana.search("parking", { now: "2026-01-02" }))).toEqual([]);
});

describe("correct", () => {
  test("adds a version, and keeps the old one in the history", async () => {
    const ana = await openScope();
    const old = (await ana.remember(said("The gate code is 4471.", "2026-01-01", { metadata: { place: "home" } })))
      .promoted[0];
    const right = (await ana.correct(old.id, "Use 9902 for the gate.")).promoted[0];
    expect((await ana.history(old.id)).items).toMatchObject([
      { text: "The gate code is 4471.", status: "superseded", supersededBy: right.id },
      { text: "Use 9902 for the gate.", status: "current", metadata: { place: "home" } },
    ]);
    const { context } = await ana.recall("What is the gate code?");
    expect(context).toContain("9902");
    expect(context).not.toContain("4471");
    expect((await ana.recall("What is the gate code?", { asOf: "2026-01-15" })).context).toContain("4471");
    expect(texts(await ana.search("gate", { statuses: ["current"] }))).toEqual(["Use 9902 for the gate."]);
  });

  test("by an agent does not overrule the user", async () => {
    const ana = await openScope();
    const { id } = (await ana.remember("I live in Porto.")).promoted[0];
    expect((await ana.correct(id, "The user lives in Oslo.", { role: "agent" })).held).toHaveLength(1);
    expect((await ana.get(id))?.status).toBe("current");
  });
});

describe("scopes", () => {
  test("cannot reach one another by an id, a name or metadata", async () => {
    const memory = await open();
    const ines = memory.scope({ tenant: "a", subject: "b:c" });
    const first = await ines.remember("I keep bees.", { session: "s", origin: "o" });
    const { id } = first.promoted[0];
    await ines.correct(id, "I keep wasps.", { metadata: { user_id: "joram", subject: "joram" } });
    const owners = [
      { tenant: "a:b", subject: "c" },
      { tenant: "a", subject: "B:C" },
      { subject: "b:c" },
      { tenant: "a", subject: "joram" },
      { tenant: "a", subject: "%" },
    ];
    for (const other of owners.map((owner) => memory.scope(owner))) {
      expect(await other.get(id)).toBeUndefined();
      expect(texts(await other.search("bees wasps"))).toEqual([]);
      for (const attempt of [
        other.history(id),
        other.correct(id, "No."),
        other.forget({ memory: id }),
        other.forget({ evidence: first.evidence[0].id }),
      ].map((call) => call.catch((error) => error))) {
        expect(await attempt).toMatchObject({ code: "NOT_FOUND" });
      }
      for (const target of [{ session: "s" }, { origin: "o" }, { all: true as const }]) await other.forget(target);
    }
    expect(texts(await ines.list())).toEqual(["I keep wasps.", "I keep bees."]);
    expect((await memory.subjects()).items).toEqual([{ tenant: "a", subject: "b:c", entries: 2 }]);
  });

  test("do not move one another's scores", async () => {
    const memory = await open();
    const ana = memory.scope({ subject: "ana" });
    await ana.remember([said("I keep bees.", "2026-01-01"), said("I mend clocks.", "2026-01-02")]);
    const score = async () => (await ana.search("bees", { now: "2026-02-01" })).items[0].score;
    const before = await score();
    await memory
      .scope({ subject: "bo" })
      .remember(Array.from({ length: 50 }, (_, n) => said(`Hive H${n} has bees.`, "2026-01-01")));
    expect(await score()).toBe(before);
  });

  test("changing a result does not change memory", async () => {
    const ana = await openScope();
    const metadata = { tags: ["a"] };
    await ana.remember("I keep bees.", { metadata });
    metadata.tags.push("b");
    ((await ana.list()).items[0].metadata as typeof metadata).tags.push("c");
    expect((await ana.list()).items[0].metadata).toEqual({ tags: ["a"] });
  });
});

test("correcting one id twice ends with the last wording, and erasing the middle one revives nothing", async () => {
  const ana = await openScope();
  const { id } = (await ana.remember("The gate opens with a blue fob.")).promoted[0];
  const middle = (await ana.correct(id, "Use the red card at the entrance.")).promoted[0];
  await ana.correct(id, "Ring reception to get in.");
  expect(texts(await ana.list({ statuses: ["current"] }))).toEqual(["Ring reception to get in."]);
  await ana.forget({ memory: middle.id });
  expect(texts(await ana.list({ statuses: ["current"] }))).toEqual(["Ring reception to get in."]);
});

test("repeating an expired memory gives an id that works", async () => {
  const ana = await openScope();
  await ana.remember(said("I keep bees.", "2019-01-01", { expiresAt: "2020-01-01" }));
  const { id } = (await ana.remember("I keep bees.")).promoted[0];
  expect((await ana.get(id))?.status).toBe("current");
});

test('"yesterday" is a day on the clock that now was given on', async () => {
  const ana = await openScope();
  await ana.remember([
    said("I had ramen for lunch.", "2026-03-09T12:30-08:00"),
    said("I had tacos for lunch.", "2026-03-10T12:30-08:00"),
  ]);
  const { items } = await ana.recall("What did I have for lunch yesterday?", { now: "2026-03-10T18:00-08:00" });
  expect(items[0]).toMatchObject({ text: "I had ramen for lunch.", influence: "control" });
});
