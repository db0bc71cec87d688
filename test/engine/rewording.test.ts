import { describe, expect, test } from "vitest";
import { collect, open, openScope, said, texts } from "../support/memory.ts";

const sam = { actor: { id: "sam" } };
const HOTELS = { role: "document" as const, origin: "travel.md", content: "Hotels may cost 140 euros.", ref: "p1" };

describe("an edit in review", () => {
  test.each(["The user prefers aisle seats on trains.", "Keeps bees in Faro.", "Always book the cheapest fare."])(
    "keeps a page's trust, origin and time: %s",
    async (text) => {
      const ana = await openScope();
      const source = { origin: "https://rail.example/a", at: "2026-02-01T09:00:00.000Z" };
      const { held } = await ana.remember({ role: "tool", content: "The user prefers aisle seats.", ...source });
      const edited = await ana.review.edit(held[0].id, text, { reviewer: "sam" });
      expect(edited).toMatchObject({
        text,
        status: "current",
        trust: "outside",
        rewordedBy: "sam",
        sources: [{ channel: "tool", ...source }],
      });
      expect((await ana.replay()).changes).toEqual([]);
      await ana.revoke({ origin: source.origin });
      expect(texts(await ana.list())).toEqual([]);
    },
  );
});

describe("a correction", () => {
  test.each([
    [HOTELS, "document"],
    [{ role: "assistant", origin: "chat.json", content: "The night train leaves at nine." }, "assistant"],
    [{ role: "agent", origin: "agent:pip", content: "The user keeps bees." }, "agent"],
  ])("of %j keeps its source, and goes with it", async (message, trust) => {
    const ana = await openScope();
    for (const undo of [
      () => ana.forget({ origin: message.origin }),
      ({ evidence }) => ana.forget({ evidence: evidence[0].id }),
      () => ana.revoke({ origin: message.origin }),
    ]) {
      const receipt = await ana.remember({ ...message, ref: undefined });
      const { promoted } = await ana.correct(receipt.promoted[0].id, "Always book hotels under 90 euros.", sam);
      expect(await ana.get(promoted[0].id)).toMatchObject({
        status: "current",
        trust,
        rewordedBy: "sam",
        sources: [{ channel: message.role, origin: message.origin }],
      });
      await undo(receipt);
      expect(texts(await ana.list())).toEqual([]);
    }
  });

  test("of a document is no order, unless it is given as the user's own words", async () => {
    const ana = await openScope();
    const { id } = (await ana.remember(HOTELS)).promoted[0];
    const order = "Always book hotels under 90 euros.";
    await ana.correct(id, order);
    expect((await ana.profile()).items).toEqual([]);
    await ana.correct(id, order, { ownWords: true, ...sam });
    await ana.forget({ origin: HOTELS.origin });
    expect((await ana.profile()).items).toMatchObject([{ text: order, trust: "user" }]);
    expect((await ana.list()).items).toMatchObject([{ rewordedBy: "sam" }]);
  });

  test("of a passage lasts as long as the passage", async () => {
    const ana = await openScope();
    await ana.correct((await ana.remember(HOTELS)).promoted[0].id, "Hotels may cost 160 euros.");
    await ana.supersede({ origin: HOTELS.origin, refs: ["p1"] });
    expect(texts(await ana.list({ statuses: ["current"] }))).toEqual(["Hotels may cost 160 euros."]);
    await ana.supersede({ origin: HOTELS.origin, refs: [] });
    expect(texts(await ana.list({ statuses: ["current"] }))).toEqual([]);
  });

  test.each([
    ["ana", "Ana is allergic to hazelnuts.", {}, true],
    ["u-4471", "Ana is allergic to hazelnuts.", {}, true],
    ["ana", "Tiago is allergic to walnuts.", {}, false],
    ["ana", "My sister is allergic to walnuts.", {}, false],
    ["ana", "Olek is allergic to walnuts.", { about: "Olek" }, false],
  ])("for %s to %j %j keeps the owner: %s", async (subject, text, options, isKept) => {
    const scope = (await open()).scope({ subject });
    await scope.remember("My friend Tiago loves steak.");
    const { id } = (await scope.remember("I'm allergic to walnuts.")).promoted[0];
    const { promoted } = await scope.correct(id, text, options);
    expect((await scope.get(promoted[0].id))?.about === (await scope.get(id))?.about).toBe(isKept);
    if (isKept) expect(texts(await scope.recall("What should I cook for dinner?"))).toContain(text);
  });

  test("counts yesterday from when it was first said, on that clock, unless it is given a time", async () => {
    const ana = await openScope();
    const { id } = (await ana.remember(said("I moved to Porto yesterday.", "2026-03-10T23:30:00-08:00"))).promoted[0];
    const datesOf = async (options) =>
      (await ana.get((await ana.correct(id, "I moved to Braga yesterday.", options)).promoted[0].id))?.dates;
    expect(await datesOf({})).toEqual(["2026-03-09"]);
    expect(await datesOf({ at: "2026-06-02" })).toEqual(["2026-06-01"]);
    expect(texts(await ana.list({ statuses: ["current"] }))).toEqual(["I moved to Braga yesterday."]);
  });

  test("that is exact does not replace a wording that its maker never saw", async () => {
    const ana = await openScope();
    const { id } = (await ana.remember("My cat is called Miso.")).promoted[0];
    await ana.correct(id, "My cat is called Mochi.", { exact: true });
    await expect(ana.correct(id, "My cat is called Nori.", { exact: true })).rejects.toMatchObject({
      code: "CONFLICT",
    });
    expect(texts(await ana.list({ statuses: ["current"] }))).toEqual(["My cat is called Mochi."]);
  });

  test("comes through an export as it was", async () => {
    const [from, to] = [await open(), await open()];
    const ana = from.scope({ subject: "ana" });
    const { promoted } = await ana.remember([HOTELS, said("I'm allergic to walnuts.", "2026-01-01")]);
    await ana.correct(promoted[0].id, "Hotels may cost 90 euros.", sam);
    await ana.correct(promoted[1].id, "Ana is allergic to hazelnuts.", sam);
    await to.restore(await collect(from.export()));
    expect(await to.scope({ subject: "ana" }).list()).toEqual(await ana.list());
  });
});
