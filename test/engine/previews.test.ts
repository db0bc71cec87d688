import { expect, test } from "vitest";
import { openScope, said, texts } from "../support/memory.ts";

const homes = (...towns: string[]) =>
  towns.map((town, index) => said(`I live in ${town}.`, `2026-0${index + 1}-01`, { origin: "chat.txt" }));

test("an erasure's preview quotes what goes, says what holds again, and changes nothing", async () => {
  const ana = await openScope();
  const { promoted, seq } = await ana.remember(homes("Lisbon", "Porto"));
  const before = await ana.list();
  expect(await ana.forget({ memory: promoted[1].id, preview: true })).toMatchObject({
    applied: false,
    seq,
    changes: [
      { text: "I live in Lisbon.", from: "superseded", to: "current" },
      { text: "I live in Porto.", from: "current", to: undefined },
    ],
  });
  expect(await ana.list()).toEqual(before);
});

test("a preview quotes nothing that policy keeps from the caller", async () => {
  const ana = await openScope({ policy: { access: [{ classification: "health", roles: "nurse" }] } });
  await ana.remember("I take metformin.");
  const quoted = async (role) => (await ana.forget({ all: true, preview: true, actor: { role } })).changes?.[0].text;
  expect([await quoted("clerk"), await quoted("nurse")]).toEqual(["", "I take metformin."]);
});

test("forgetting an old value leaves a later return to it, and forgetting the return takes both", async () => {
  for (const [index, left] of [
    [0, ["I live in Lisbon.", "I live in Porto."]],
    [2, ["I live in Porto."]],
  ] as const) {
    const ana = await openScope();
    const { promoted } = await ana.remember(homes("Lisbon", "Porto", "Lisbon"));
    await ana.forget({ memory: promoted[index].id });
    expect(texts(await ana.list())).toEqual(left);
  }
});

test.each([
  ["forget", { origin: "chat.txt" }, { preview: true }],
  ["revoke", { origin: "chat.txt" }, { dryRun: true }],
  ["rollback", { seq: 0 }, { dryRun: true }],
])("%s is refused once the ledger has grown past its preview", async (name, target, preview) => {
  const ana = await openScope();
  await ana.remember(homes("Lisbon"));
  const { seq } = await ana[name]({ ...target, ...preview });
  await ana.remember("I'm allergic to walnuts.", { origin: "chat.txt" });
  await expect(ana[name]({ ...target, ifSeq: seq })).rejects.toMatchObject({ code: "CONFLICT" });
  expect(texts(await ana.list())).toHaveLength(2);
  await ana[name]({ ...target, ifSeq: (await ana[name]({ ...target, ...preview })).seq });
  expect(texts(await ana.list())).toEqual([]);
});

async function labelled() {
  const ana = await openScope();
  const { promoted, seq } = await ana.remember("I keep bees. My cat is called Miso.");
  const { run } = await ana.recall("Do I keep bees?");
  await ana.feedback({ run, items: [{ id: promoted[0].id, target: "control" }] });
  return { ana, seq, ids: promoted.map(({ id }) => id) };
}

test("a rollback says which labels and pins it undoes", async () => {
  const { ana, seq, ids } = await labelled();
  await ana.pin(ids[1]);
  await ana.consent({ purpose: "ads" });
  const { changes, undone } = await ana.rollback({ seq, dryRun: true });
  expect({ changes, undone }).toEqual({ changes: [], undone: { feedback: 1, pin: 1 } });
  expect((await ana.ledger({ types: ["pin"] })).items).toMatchObject([{ quotes: ["My cat is called Miso."] }]);
});

test("a label goes with its own memory, and not with a neighbouring sentence", async () => {
  const { ana, ids } = await labelled();
  await ana.forget({ memory: ids[1] });
  expect((await ana.notes.list("memvouch/feedback")).items).toHaveLength(1);
  await ana.forget({ memory: ids[0] });
  expect((await ana.notes.list("memvouch/feedback")).items).toEqual([]);
});
