// Chat programs send the whole history again with each new message, often with no refs or times.
import { expect, test } from "vitest";
import { openScope, texts } from "../support/memory.ts";

const TURNS = ["I live in Ghent. I row.", "A fine town.", "I moved to Lille.", "Noted.", "I keep bees."];
const history = (from: number, to: number) =>
  TURNS.map((content, i) => ({ role: i % 2 ? "assistant" : "user", content }) as const).slice(from, to);
const statusesOf = ({ evidence }) => evidence.map(({ status }) => status).join(" ");

test("a history that is sent again adds only what is new", async () => {
  const ana = await openScope();
  await ana.remember(history(0, 1));
  expect(statusesOf(await ana.remember(history(0, 3)))).toBe("known stored stored");
  expect(statusesOf(await ana.remember(history(0, 3)))).toBe("known known known");
  expect(statusesOf(await ana.remember(history(1, 5)))).toBe("known known stored stored");
  expect((await ana.ledger({ order: "oldest" })).items.map(({ message }) => message.content)).toEqual(TURNS);
  expect(texts(await ana.list({ statuses: ["superseded"] }))).toEqual(["I live in Ghent."]);
});

test("other conversations and an agent's notes may come between", async () => {
  const ana = await openScope();
  await ana.remember(history(0, 2), { session: "a" });
  expect(statusesOf(await ana.remember(history(0, 2), { session: "b" }))).toBe("stored stored");
  await ana.remember({ role: "agent", content: "The user rows." }, { session: "a" });
  expect(statusesOf(await ana.remember(history(0, 3), { session: "a" }))).toBe("known known stored");
});

test("one message, or words said at another time, are said anew", async () => {
  const ana = await openScope();
  await ana.remember(history(0, 2));
  expect(statusesOf(await ana.remember(history(1, 2)))).toBe("stored");
  await ana.remember(history(0, 2));
  const dated = history(0, 2).map((message) => ({ ...message, at: "2026-01-01" }));
  expect(statusesOf(await ana.remember(dated))).toBe("stored stored");
});

test("what was erased from the history does not come back with it", async () => {
  const ana = await openScope();
  const { evidence, promoted } = await ana.remember(history(0, 4));
  await ana.forget({ evidence: evidence[2].id });
  await ana.forget({ memory: promoted.find(({ text }) => text === "I row.").id });
  expect(statusesOf(await ana.remember(history(0, 5)))).toBe("known known erased known stored");
  expect(texts(await ana.list()).join()).not.toMatch(/Lille|row/);
});

test("a list in one voice is a history only when it goes on", async () => {
  const ana = await openScope();
  const own = history(0, 5).filter(({ role }) => role === "user");
  await ana.remember(own.slice(0, 2));
  expect(statusesOf(await ana.remember(own))).toBe("known known stored");
  expect(statusesOf(await ana.remember(own))).toBe("stored stored stored");
});
