import { expect, test, vi } from "vitest";
import { SqlStore } from "../../src/adapters/stores/sql/sql-store.ts";
import { open, openScope, storeUrl } from "../support/memory.ts";

test("feedback shows which way recall leans, and a refit holds for the tenant in every handle", async () => {
  const url = await storeUrl();
  const memory = await open({ url });
  const ana = memory.scope({ subject: "ana" });
  const { id } = (await ana.remember("My bicycle is a Velorna.")).promoted[0];
  await expect(memory.calibrate({ apply: true })).rejects.toMatchObject({ code: "CONFLICT" });
  for (let time = 0; time < 20; time++) {
    const { run, items } = await ana.recall("What is my bicycle?");
    expect(items).toHaveLength(1);
    await ana.feedback({ run, items: [{ id, target: "control" }] });
    await ana.feedback({ run, items: [{ id, target: "ignore", used: "control" }] });
  }
  const report = await memory.calibrate({ apply: true, export: true });
  expect(report).toMatchObject({
    labels: 20,
    recall: { leans: "over-use" },
    answers: { overUse: 0.75 },
    strictness: 0.5,
    refit: { applied: true },
  });
  expect(report.runs?.[0].rewards).toMatchObject({ "ignore/control": -2 });
  const elsewhere = await open({ url });
  expect((await elsewhere.calibrate()).strictness).toBe(report.refit?.strictness);
  expect(await elsewhere.calibrate({ tenant: "other" })).toMatchObject({ labels: 0, strictness: 0.5 });

  await ana.forget({ memory: id });
  expect((await memory.calibrate()).labels).toBe(0);
});

test("feedback on an unknown run is refused", async () => {
  const ana = await openScope();
  const { id } = (await ana.remember("I keep bees.")).promoted[0];
  await expect(ana.feedback({ run: "nothing", items: [{ id, target: "bound" }] })).rejects.toMatchObject({
    code: "NOT_FOUND",
  });
});

test("a judge needs a model, and the local verdicts stand when it fails", async () => {
  await expect((await openScope()).recall("x", { judge: "filter" })).rejects.toThrow(/needs a language model/);
  const warnings = [];
  const llm = { id: "down", complete: () => Promise.reject(new Error("no route to host")) };
  const ana = await openScope({ llm, notify: (notice) => warnings.push(notice.message) });
  await ana.remember("My bicycle is a Velorna.");
  expect((await ana.recall("What is my bicycle?", { judge: "label" })).context).toContain("Velorna");
  expect(warnings.at(-1)).toMatch(/local ones stand/);
});

test("feedback that several subjects give at once is all recorded", async () => {
  const memory = await open();
  const changes = vi.spyOn(SqlStore.prototype, "changeSetting");
  const lessons = ["ana", "bo", "cy"].map(async (subject) => {
    const scope = memory.scope({ subject });
    const { id } = (await scope.remember("I like tea.")).promoted[0];
    const { run } = await scope.recall("Tea?");
    return () => scope.feedback({ run, items: [{ id, target: "bound" }], request: "Tea?" });
  });
  await Promise.all((await Promise.all(lessons)).map((give) => give()));
  const [store, [name]] = [changes.mock.contexts.at(-1), changes.mock.lastCall];
  expect(JSON.parse(await store.setting(name))).toHaveLength(3);
});
