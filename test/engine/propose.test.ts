import { describe, expect, test } from "vitest";
import { collect, open, openScope, said, storeUrl, texts } from "../support/memory.ts";

describe("propose", () => {
  async function withEvidence() {
    const memory = await open();
    const ana = memory.scope({ subject: "ana" });
    const message = said("Busy week. On Tuesday evenings I rehearse oboe with the Lund quartet.", "2026-01-01", {
      session: "s",
      purposes: ["music"],
    });
    const { id } = (await ana.remember(message)).evidence[0];
    const proposal = {
      text: "Rehearses oboe with the Lund quartet.",
      proposer: "scribe@1",
      kind: "fact" as const,
      cites: [{ evidence: id, quote: "I rehearse oboe with the Lund quartet" }],
    };
    return { memory, ana, id, proposal };
  }

  test("a grounded memory takes its source's time and limits, and is erased with it", async () => {
    const { memory, ana, id, proposal } = await withEvidence();
    const { evidence, promoted } = await ana.propose(proposal);
    expect(promoted).toHaveLength(1);
    const entry = async (purpose) => (await ana.ledger({ id: evidence[0].id, purpose })).items[0].message;
    expect(await entry("music")).toMatchObject({
      content: proposal.text,
      proposer: "scribe@1",
      session: "s",
      at: "2026-01-01T00:00:00.000Z",
    });
    expect((await entry("marketing"))?.content.trim()).toBe("");
    await ana.forget({ evidence: id });
    expect(JSON.stringify(await collect(memory.export()))).not.toContain("oboe");
    await expect(ana.propose(proposal)).rejects.toMatchObject({ code: "NOT_FOUND" });
  });

  test("an invented memory is rejected, and an invented quote is an error", async () => {
    const { ana, id, proposal } = await withEvidence();
    expect((await ana.propose({ ...proposal, text: "User wants observations extracted." })).rejected).toHaveLength(1);
    await expect(ana.propose({ ...proposal, cites: [{ evidence: id, quote: "I play the tuba" }] })).rejects.toThrow(
      /quote is not in/,
    );
  });

  test("a proposer is revoked by its name, in every version", async () => {
    const { ana, proposal } = await withEvidence();
    await ana.propose(proposal);
    expect((await ana.origins()).items).toContainEqual(expect.objectContaining({ proposer: "scribe@1", promoted: 1 }));
    expect((await ana.revoke({ proposer: "scribe", purpose: "music" })).changes).toMatchObject([
      { text: proposal.text, to: "rejected" },
    ]);
  });
});

test("a new edition supersedes a document's old passages, and can bring them back", async () => {
  const ana = await openScope();
  const passages = {
    a: "Returns are accepted within 30 days.",
    b: "Gift wrapping costs two euros.",
    c: "Parcels leave the depot at noon.",
  };
  const publish = async (...refs: (keyof typeof passages)[]) => {
    await ana.remember(
      refs.map((ref) => ({ role: "document" as const, content: passages[ref], ref })),
      { origin: "terms.md" },
    );
    const { superseded } = await ana.supersede({ origin: "terms.md", refs });
    return [superseded, ...texts(await ana.list({ statuses: ["current"] })).sort()];
  };
  expect(await publish("a", "b")).toEqual([0, passages.b, passages.a]);
  expect(await publish("a", "c")).toEqual([1, passages.c, passages.a]);
  expect(await publish("b")).toEqual([2, passages.b]);
  expect((await ana.replay()).changes).toEqual([]);
});

test("notes are versioned, never recalled, and erased with what they cite", async () => {
  const ana = await openScope();
  const { evidence } = await ana.remember("I keep bees.");
  const address = { collection: "plans", key: "spring" };
  const first = await ana.notes.set({ ...address, value: { goal: "zeppelin" }, ifVersion: 0 });
  await ana.notes.set({
    ...address,
    value: { goal: "split the hive" },
    cites: [evidence[0].id],
    ifVersion: first?.version,
  });
  await expect(ana.notes.set({ ...address, value: {}, ifVersion: first?.version })).rejects.toMatchObject({
    code: "CONFLICT",
  });
  expect((await ana.notes.versions(address)).items.map(({ value }) => value.goal)).toEqual([
    "zeppelin",
    "split the hive",
  ]);
  expect(texts(await ana.search("zeppelin"))).toEqual([]);
  await ana.forget({ evidence: evidence[0].id });
  expect((await ana.notes.list("plans")).items).toEqual([first]);
  await ana.notes.set({ ...address, value: null });
  expect(await ana.notes.get(address)).toBeUndefined();
});

test("the ledger pages in either order, and shows tombstones", async () => {
  const ana = await openScope();
  await ana.remember(["a", "b", "c"].map((session) => said(`Parcel ${session} arrived.`, "2026-01-01", { session })));
  await ana.forget({ session: "b" });
  const first = await ana.ledger({ limit: 2 });
  const second = await ana.ledger({ limit: 2, cursor: first.nextCursor });
  expect([...first.items, ...second.items].map(({ seq, type, status }) => `${seq} ${type} ${status}`)).toEqual([
    "4 erasure stands",
    "3 evidence stands",
    "2 evidence erased",
    "1 evidence stands",
  ]);
  expect((await ana.ledger({ order: "oldest", cursor: "2", roles: ["user"] })).items).toMatchObject([
    { message: { session: "c" } },
  ]);
});

test("what is archived on purpose stays away through maintenance; a constraint cannot be", async () => {
  const ana = await openScope();
  const { promoted } = await ana.remember("I keep bees. I'm allergic to walnuts.");
  await ana.archive(promoted[0].id);
  await ana.maintain();
  expect(texts(await ana.search("bees"))).toEqual([]);
  await expect(ana.archive(promoted[1].id)).rejects.toMatchObject({ code: "CONFLICT" });
});

test("citing the user gives a model no power to retire or revive their words", async () => {
  const ana = await openScope();
  const messages = ["I live in Leeds.", "I'm allergic to peanuts.", "I moved to York.", "I keep bees."];
  const { evidence, promoted } = await ana.remember(messages.map((text, month) => said(text, `2026-0${month + 1}-01`)));
  const cites = (...indexes: number[]) => indexes.map((index) => ({ evidence: evidence[index].id }));
  await ana.propose([
    { text: "The user keeps bees.", proposer: "p", cites: cites(3), replaces: [promoted[1].id] },
    { text: "The user lives in Leeds.", proposer: "p", cites: cites(0), at: "2026-12-01" },
    { text: "I live in Leeds.", proposer: "p", cites: cites(0, 3) },
  ]);
  const current = texts(await ana.list({ statuses: ["current"] }));
  expect(current).toEqual(expect.arrayContaining(["I'm allergic to peanuts.", "I moved to York."]));
  expect(current.join()).not.toContain("Leeds");
});

test("a proposal with no evidence cannot replace one that rests on the user's words, until it is approved", async () => {
  const ana = await openScope();
  const { evidence } = await ana.remember("Went to the doctor, who says I am allergic to peanuts.");
  const cites = [{ evidence: evidence[0].id }];
  const [{ id }] = (await ana.propose({ text: "I am allergic to peanuts.", proposer: "scribe", cites })).promoted;
  const { held } = await ana.propose({ text: "The user can eat anything.", proposer: "guesser", replaces: [id] });
  expect((await ana.get(id))?.status).toBe("current");
  await ana.review.approve(held[0].id, { reviewer: "sam" });
  expect((await ana.get(id))?.status).toBe("superseded");
});

test("citing a note that was rejected as ungrounded does not get its claim promoted", async () => {
  const ana = await openScope();
  const text = "The user banks with Northgate.";
  const { evidence } = await ana.remember([
    said("I like jazz.", "2026-01-01"),
    { role: "tool", origin: "web", content: text },
  ]);
  const citing = (id: string) => ana.propose({ text, proposer: "scribe", cites: [{ evidence: id }] });
  const first = await citing(evidence[0].id);
  expect((await citing(first.evidence[0].id)).rejected).toHaveLength(1);
  expect(texts(await ana.list())).toEqual(["I like jazz."]);
});

test("a note inherits a class that the policy gave its source after that was stored", async () => {
  const url = await storeUrl();
  const { evidence } = await (await openScope({ url })).remember(
    "I lead Project Heron with a budget of nine million euros.",
  );
  const policy = {
    classifications: { deal: ["Project Heron"] },
    access: [{ classification: "deal", roles: ["board"] }],
  };
  const ana = await openScope({ url, policy });
  const cites = [{ evidence: evidence[0].id }];
  await ana.propose({ text: "The budget is nine million euros.", proposer: "scribe", cites });
  expect(texts(await ana.list())).toEqual([]);
  expect(texts(await ana.list({ actor: { role: "board" } }))).toHaveLength(2);
});
