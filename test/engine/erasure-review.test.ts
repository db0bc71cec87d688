import { expect, test } from "vitest";
import type { PolicyInput, ScopedMemory } from "../../src/index.ts";
import { collect, open, texts } from "../support/memory.ts";
import { serve } from "../support/server.ts";

const ALLERGY = "I am allergic to peanuts.";
const actor = { id: "bot", role: "agent" };
const policy = { classifications: { health: "allergic" }, review: { agentErasures: { classification: "health" } } };

async function seeded(policy?: PolicyInput) {
  const memory = await open({ policy });
  const ana = memory.scope({ subject: "ana" });
  const { promoted } = await ana.remember(`${ALLERGY} I keep bees.`, { session: "s1" });
  return { memory, ana, allergy: promoted[0].id, bees: promoted[1].id };
}

const lastErasure = async (scope: ScopedMemory) => (await scope.ledger({ types: ["erasure"] })).items[0].detail;

test("an erasure names who did it, but never its subject, and an export keeps that", async () => {
  const { memory, ana, allergy } = await seeded();
  await ana.forget({ memory: allergy, actor: { ...actor, claims: { team: "red" } } });
  expect((await lastErasure(ana))?.actor).toEqual(actor);
  const copy = await open();
  await copy.restore(await collect(memory.export()));
  expect((await lastErasure(copy.scope({ subject: "ana" })))?.actor).toEqual(actor);

  await ana.forget({ all: true, actor: { id: "ana" } });
  expect((await lastErasure(ana))?.actor).toEqual({ id: "(the subject)" });
});

test("a policy holds an agent's erasure until a reviewer carries it out", async () => {
  const { memory, ana, allergy, bees } = await seeded(policy);
  expect(await ana.forget({ memory: allergy, actor, dryRun: true })).toMatchObject({ held: true });
  expect((await ana.review.erasures()).items).toEqual([]);
  for (const _ of [1, 2])
    expect(await ana.forget({ memory: allergy, actor })).toEqual({
      evidence: 0,
      memories: 0,
      applied: false,
      held: true,
    });
  await expect(ana.forget({ session: "s1", actor })).rejects.toMatchObject({ code: "FORBIDDEN" });
  expect(await ana.forget({ memory: bees, actor })).toMatchObject({ memories: 1, applied: true });
  await ana.replay();
  expect(texts(await ana.recall("Am I allergic to peanuts?"))).toEqual([ALLERGY]);
  expect((await ana.review.erasures()).items).toMatchObject([{ id: allergy, text: ALLERGY, askedBy: "bot" }]);

  await expect(ana.review.erase(allergy, { reviewer: "bot" })).rejects.toMatchObject({ code: "FORBIDDEN" });
  expect(await ana.review.erase(allergy, { reviewer: "rita" })).toMatchObject({ memories: 1, applied: true });
  expect(await lastErasure(ana)).toMatchObject({ actor: { id: "rita", role: "reviewer" }, askedBy: actor });
  expect((await ana.review.erasures()).items).toEqual([]);
  expect(JSON.stringify(await collect(memory.export()))).not.toContain("peanuts");
  expect((await memory.verify()).ok).toBe(true);
});

test("a reviewer can keep the memory, and can erase only what was asked for", async () => {
  const { ana, allergy, bees } = await seeded(policy);
  await ana.forget({ memory: allergy, actor });
  expect(await ana.review.keep(allergy, { reviewer: "rita" })).toMatchObject({ status: "current" });
  expect((await ana.review.erasures()).items).toEqual([]);
  for (const id of [allergy, bees])
    await expect(ana.review.erase(id, { reviewer: "rob" })).rejects.toMatchObject({ code: "CONFLICT" });
  expect(await ana.forget({ memory: allergy })).toMatchObject({ memories: 1, applied: true });
});

test("over HTTP, the keys say who asked and who agreed", async () => {
  const { keyFor, post } = await serve({}, { policy: { review: { agentErasures: {} } } });
  const [app, agent, reviewer] = await Promise.all(
    ["app", "agent", "reviewer"].map((role) => keyFor(role, { name: `the-${role}`, subject: "ana" })),
  );
  const [{ id }] = (await post(app, "remember", { content: ALLERGY })).body.promoted;
  expect((await post(agent, "forget", { memory: id })).body).toMatchObject({ held: true });
  expect((await post(reviewer, "review.erase", { id })).body).toMatchObject({ memories: 1 });
  const [{ detail }] = (await post(app, "ledger", { types: ["erasure"] })).body.items;
  expect(detail).toMatchObject({ actor: { id: "the-reviewer" }, askedBy: { id: "the-agent" } });
});
