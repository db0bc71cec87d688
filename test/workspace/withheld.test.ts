import { expect, test } from "vitest";
import { objects, workingMemory, workspaceTools } from "../../src/workspace/index.ts";
import { keepStrategy } from "../../src/workspace/strategy.ts";
import { open, openScope } from "../support/memory.ts";

test("working memory keeps the line that says whose shared memory it is", async () => {
  const memory = await open();
  const [ana, bo] = ["ana", "bo"].map((subject) => memory.scope({ subject }));
  await bo.remember("I'm allergic to peanuts.");
  await bo.share({ with: "ana" });
  const chat = workingMemory(ana, "c1");
  await chat.add({ role: "user", content: "I'm vegetarian." });
  const { context } = await chat.context("What should I cook for dinner?", { alongside: ["bo"] });
  expect(context).toMatch(/^Shared knowledge, from “bo”:\n.*\n- .*peanuts/);
});

test("an object whose message was not yet built still follows consent", async () => {
  // The builder's thread runs compiled code.
  const { openMemory } = await import("../../dist/index.js");
  const memory = await openMemory({ url: ":memory:", embedder: false, deferred: true });
  const ana = memory.scope({ subject: "ana" });
  const { evidence } = await ana.remember("My insulin pen is blue.");
  await objects(ana).add({ name: "pen" }, { evidence: evidence[0].id });
  await objects(ana).add(
    { name: "mug", meaning: ["my usual mug"] },
    { role: "user", content: "The blue mug is my usual one." },
  );
  await ana.consent({ purpose: "health", withdraw: true });
  expect((await objects(ana).list()).map(({ name }) => name)).toEqual(["mug"]);
  await memory.close();
});

test("a strategy note is shown only to a reader who may see what it rests on", async () => {
  const ana = await openScope({ policy: { access: [{ classification: "health", roles: ["nurse"] }] } });
  const evidence = (await ana.remember("I have diabetes.")).evidence.map(({ id }) => id);
  const trial = { probes: 1, before: 0, after: 1 };
  await keepStrategy(ana, { text: "Keep the diabetes easy to find.", version: 0, evidence, trial });
  const strategyFor = async (role: string) =>
    (await workspaceTools(ana, { access: { actor: { role } } })[0].run({})).strategy;
  expect(await strategyFor("nurse")).toContain("diabetes");
  expect(await strategyFor("clerk")).not.toContain("diabetes");
});
