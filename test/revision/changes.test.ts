// Changes as people tell of them, through the public interface and on the real models.
import { describe, expect, test } from "vitest";
import type { Message } from "../../src/index.ts";
import { open, openScope, said, storeUrl, texts } from "../support/memory.ts";
import { comparer, embedder, lacksComparer, lacksEmbedder } from "../support/models.ts";

const MODELS = { embedder, comparer };
const apart = (...messages: string[]) =>
  messages.map((content, i) => said(content, `2026-0${1 + 2 * i}-10`, { session: `s${i}` }));

async function after(messages: readonly Message[]) {
  const ana = await openScope(MODELS);
  for (const message of messages) await ana.remember([message]);
  const { items } = await ana.list({ statuses: ["current", "superseded", "disputed"] });
  return { ana, items, statusOf: (text: string) => items.find((item) => item.text === text)?.status };
}

describe.skipIf((await lacksEmbedder()) || (await lacksComparer()))("with the default models", () => {
  test.each([
    ["I live in Ghent.", "Olek told me: I moved to Lille.", "current"],
    ["I live in Leeds.", "We moved to Terraform.", "current"],
    ["I live in London.", "I live in Lewisham.", "current"],
    ["I play tennis on Saturdays.", "I play golf on Sundays now.", "current"],
    ["My dog weighs 20 kg.", "My dog is 5 now.", "current"],
    ["I work at Norvik.", "I moved to Porto.", "current"],
    ["I use Spotify.", "I use Gmail now.", "current"],
    ["I like figs.", "I like plums now.", "current"],
    ["I'm married.", "The divorce was finalised.", "superseded"],
    ["I take two tablets a day.", "It's three tablets a day now.", "superseded"],
    ["My rent is 900.", "rent went up to 950", "superseded"],
    ["Tengo un gato.", "Mi gato murió la semana pasada.", "superseded"],
    ["I'm allergic to nuts and shellfish.", "I'm no longer allergic to nuts.", "disputed"],
  ])("%j and then %j leaves it %s, in either order of import", async (earlier, later, status) => {
    for (const messages of [apart(earlier, later), apart(earlier, later).reverse()])
      expect((await after(messages)).statusOf(earlier)).toBe(status);
  });

  test("the same amount spelt otherwise is a repeat", async () => {
    const { items } = await after(apart("My budget is 1.5 million.", "My budget is 1,500,000."));
    expect(items).toMatchObject([{ status: "current", sources: [{}, {}] }]);
  });

  test("a scrapped plan gives way to the new one", async () => {
    const { ana } = await after(
      apart("thinking japan for easter", "scrap japan, way too expensive. doing denmark instead"),
    );
    const { items } = await ana.recall("where are we going for easter?");
    expect(texts({ items }).join("\n")).toContain("doing denmark instead");
    expect(texts({ items: items.filter(({ status }) => status === "current") })).not.toContain(
      "thinking japan for easter",
    );
  });

  test("a reversed decision is no longer an order", async () => {
    const decisions = ["Decision: use Prisma as the ORM.", "Reversed the ORM decision: dropped Prisma for Drizzle."];
    const { ana } = await after(apart(...decisions));
    expect(texts(await ana.recall("Which ORM do we use?"))).toEqual([decisions[1]]);
  });

  test.each([
    ["I'm prescribed Adderall.", "My psychiatrist switched me to Vyvanse."],
    ["My salary is 60k.", "I'm on 68k after the raise."],
    ["My desk is on the second floor.", "I sit on the fifth floor now."],
  ])("%j is no longer current after %j", async (earlier, later) => {
    expect(["superseded", "disputed"]).toContain((await after(apart(earlier, later))).statusOf(earlier));
  });

  test("one sentence ends one fact of a message, and leaves the others", async () => {
    const { items } = await after(
      apart("I drive a Corsa. I keep bees. I teach maths.", "sold the car, cycling everywhere now"),
    );
    expect(texts({ items: items.filter(({ status }) => status !== "current") })).toEqual(["I drive a Corsa."]);
  });

  test.each([
    ["nope, we split up in may", "superseded"],
    ["yep", "current"],
  ])("the short reply %j is read with its question", async (reply, status) => {
    const talk = { session: "later" };
    const { statusOf } = await after([
      said("My boyfriend is called Ruben.", "2026-01-10"),
      said("Are you still with Ruben?", "2026-08-01", { ...talk, role: "assistant" }),
      said(reply, "2026-08-01", talk),
    ]);
    expect(statusOf("My boyfriend is called Ruben.")).toBe(status);
  });

  test("a bare correction ends what was just said", async () => {
    const { statusOf } = await after(
      ["I keep bees.", "My locker number is 54.", "Sorry, I meant 45."].map((text) => said(text, "2026-01-10")),
    );
    expect([statusOf("I keep bees."), statusOf("My locker number is 54.")]).toEqual(["current", "superseded"]);
  });

  test("a store that was written with no model, once reindexed, is what the models would have made, and replays so", async () => {
    const story = apart("I'm married.", "I live in Leeds.", "The divorce was finalised.", "I moved to Terraform.");
    const url = await storeUrl();
    await (await openScope({ url })).remember(story);
    const memory = await open({ url, ...MODELS });
    await memory.reindex();
    const ana = memory.scope({ subject: "ana" });
    const outline = ({ items }) => items.map(({ text, status }) => [text, status]);
    expect(outline(await ana.list({ statuses: ["current", "superseded", "disputed"] }))).toEqual(
      outline(await after(story)),
    );
    expect((await ana.replay()).changes).toEqual([]);
  });
});
