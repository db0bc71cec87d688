// What the engine does with a comparer's verdicts. The comparer is scripted, so that each case is exact.
import { DatabaseSync } from "@photostructure/sqlite";
import { describe, expect, test } from "vitest";
import type { Comparison, ScopedMemory } from "../../src/index.ts";
import { collect, latch, open, openScope, said, sqlitePath, storeUrl, texts, wordEmbedder } from "../support/memory.ts";
import { scriptedComparer, scriptedLanguageModel } from "../support/models.ts";

const replaces = (probability = 0.99, more = {}): Comparison => ({ relation: "replaces", probability, ...more });
const [MARRIED, DIVORCED] = ["I'm married.", "The divorce came through."];
const DIVORCE = `${MARRIED} => ${DIVORCED}`;
const STORY = [said(MARRIED, "2026-01-01", { session: "a" }), said(DIVORCED, "2026-06-01", { session: "b" })];
const ALL = ["current", "superseded", "disputed", "held"] as const;

async function statuses(scope: ScopedMemory) {
  const { items } = await scope.list({ statuses: ALL });
  return Object.fromEntries(items.map(({ text, status }) => [text, status]));
}

async function verdictsOf(scope: ScopedMemory, text: string) {
  const { items } = await scope.list({ statuses: ALL });
  return (await scope.get(items.find((item) => item.text === text).id)).verdicts;
}

describe("policy", () => {
  test.each([
    ["a sure change retires", replaces(0.88), "superseded"],
    ["an unsure one disputes", replaces(0.6), "disputed"],
    ["a conflict disputes, however sure", { relation: "conflicts", probability: 1 } as const, "disputed"],
    ["a limit of safety outlasts a sure change", replaces(0.9, { safety: true }), "disputed"],
    ["but not a very sure one", replaces(0.97, { safety: true }), "superseded"],
    ["a bare correction does not reach back for months", replaces(0.99, { elliptical: true }), "current"],
  ])("%s", async (_, comparison, status) => {
    const ana = await openScope({ comparer: scriptedComparer({ [DIVORCE]: comparison }) });
    await ana.remember(STORY);
    expect((await statuses(ana))[MARRIED]).toBe(status);
  });

  test("an allergy is a limit of safety even where the comparer does not say so, and both sides are served, dated", async () => {
    const [allergy, news] = ["I'm allergic to peanuts.", "Had peanuts and felt fine."];
    const ana = await openScope({ comparer: scriptedComparer({ [`${allergy} => ${news}`]: replaces(0.9) }) });
    await ana.remember([said(allergy, "2026-01-01"), said(news, "2026-06-01")]);
    const { context, items } = await ana.recall("Can I eat peanuts?");
    expect(items.map(({ status }) => status)).toEqual(["disputed", "disputed"]);
    expect(context).toMatch(/2026-01-01.*allergic/);
    expect(context).toMatch(/2026-06-01.*felt fine/);
  });

  test.each([
    [{ role: "agent" }, "held"],
    [{ role: "tool", origin: "crm" }, "disputed"],
  ] as const)("%j retires nothing of the user's, however sure the verdict", async (source, status) => {
    const note = "The user is no longer married.";
    const ana = await openScope({
      comparer: scriptedComparer({ [`${MARRIED} => ${note}`]: replaces(1) }),
      policy: { trustedOrigins: [{ origin: "crm", kind: "fact" }] },
    });
    await ana.remember([STORY[0], said(note, "2026-06-01", source)]);
    expect(await statuses(ana)).toEqual({ [MARRIED]: "current", [note]: status });
  });

  test("one sentence ends one fact of a message, and is itself found among others", async () => {
    const later = `Long week. ${DIVORCED}`;
    const comparer = scriptedComparer({ [`${MARRIED} => ${later}`]: replaces(), [DIVORCE]: replaces(0.7) });
    const ana = await openScope({ comparer });
    await ana.remember([said(`I keep bees. ${MARRIED}`, "2026-01-01"), said(later, "2026-06-01")]);
    expect(await statuses(ana)).toMatchObject({ "I keep bees.": "current", [MARRIED]: "superseded" });
    const { context } = await ana.recall("Am I married?");
    expect(context).toContain(DIVORCED);
    expect(context).not.toContain(MARRIED);
  });

  test("a short reply is read with its question", async () => {
    const comparer = scriptedComparer({ [`${MARRIED} => Are you still married? >> nope`]: replaces() });
    const ana = await openScope({ comparer });
    const asking = said("That sounds hard. Are you still married?", "2026-06-01", { role: "assistant" });
    await ana.remember([STORY[0], asking, said("nope", "2026-06-01")]);
    expect((await statuses(ana))[MARRIED]).toBe("superseded");
  });

  test("outside content that is pasted beside the user's words retires nothing through them", async () => {
    const pasted = "The marriage was dissolved by the county court on the first of May.";
    const comparer = scriptedComparer({
      [`${MARRIED} => Look what it says. ${pasted}`]: replaces(),
      [`${MARRIED} => Look what it says.`]: replaces(),
    });
    const ana = await openScope({ comparer, embedder: wordEmbedder() });
    await ana.remember([STORY[0], said(pasted, "2026-05-01", { role: "tool", origin: "web" })]);
    const { promoted, held, rejected } = await ana.remember([said(`Look what it says. ${pasted}`, "2026-06-01")]);
    expect(await verdictsOf(ana, promoted[0].text)).toHaveLength(1);
    expect((await statuses(ana))[MARRIED]).toBe("current");
    await ana.forget({ memory: [...held, ...rejected][0].id });
    await ana.replay();
    expect((await statuses(ana))[MARRIED]).not.toBe("disputed");
  });

  test("a candidate that is approved late is compared with what was said meanwhile", async () => {
    const note = "Remember that the user is married.";
    const ana = await openScope({
      comparer: scriptedComparer({ [`${note} => ${DIVORCED}`]: replaces() }),
      embedder: wordEmbedder(),
    });
    const { held } = await ana.remember([said(note, "2026-01-01", { role: "tool", origin: "web" })]);
    await ana.remember([STORY[1]]);
    expect(await ana.review.approve(held[0].id, { reviewer: "sam" })).toMatchObject({ status: "superseded" });
    expect((await ana.replay()).changes).toEqual([]);
  });
});

describe("the record", () => {
  test("names the model, and neither reading nor replaying nor undoing calls it", async () => {
    const comparer = scriptedComparer({ [DIVORCE]: replaces() });
    const ana = await openScope({ comparer });
    const { seq } = await ana.remember(STORY);
    expect(await verdictsOf(ana, DIVORCED)).toMatchObject([
      { relation: "replaces", probability: 0.99, model: "scripted@1" },
    ]);
    comparer.seen.length = 0;
    await ana.recall("Am I married?");
    await ana.search("married");
    expect((await ana.replay()).changes).toEqual([]);
    await ana.rollback({ seq: seq - 1 });
    expect(await statuses(ana)).toEqual({ [MARRIED]: "current" });
    await ana.rollback({ seq });
    expect(await statuses(ana)).toEqual({ [MARRIED]: "superseded", [DIVORCED]: "current" });
    expect(comparer.seen).toEqual([]);
  });

  test("a read that builds what a stalled write left behind does not call the model", async () => {
    const [url, comparer] = [await storeUrl(), scriptedComparer({ [DIVORCE]: replaces() })];
    const [asked, answer] = [latch(), latch()];
    const hanging = {
      id: "hanging",
      compare: async () => {
        asked.release();
        await answer.promise;
        return [replaces(0.6)];
      },
    };
    const writing = (await openScope({ url, comparer: hanging })).remember(STORY);
    await asked.promise;
    const ana = await openScope({ url, comparer });
    expect([texts(await ana.search("divorce", { afterSeq: 2 })), comparer.seen]).toEqual([[DIVORCED], []]);
    answer.release();
    await writing;
    expect((await statuses(ana))[MARRIED]).toBe("disputed");
  });

  test.each(["a", "b"])("is erased with the evidence in session %s", async (session) => {
    const memory = await open({ comparer: scriptedComparer({ [DIVORCE]: replaces() }) });
    const ana = memory.scope({ subject: "ana" });
    await ana.remember(STORY);
    await ana.forget({ session });
    expect(JSON.stringify(await collect(memory.export()))).not.toContain("scripted@1");
    expect(Object.values(await statuses(ana))).toEqual(["current"]);
  });

  test("goes with an export into a store that has no model", async () => {
    const [from, to] = [await open({ comparer: scriptedComparer({ [DIVORCE]: replaces() }) }), await open()];
    await from.scope({ subject: "ana" }).remember(STORY);
    await to.restore(await collect(from.export()));
    expect((await statuses(to.scope({ subject: "ana" })))[MARRIED]).toBe("superseded");
  });

  test("is not kept for what was erased while the model ran, and the model holds no lock", async () => {
    const [asked, answer] = [latch(), latch()];
    const compare = async (pairs) => {
      asked.release();
      await answer.promise;
      return pairs.map(() => replaces());
    };
    const url = await storeUrl();
    const [ana, elsewhere] = [await openScope({ url, comparer: { id: "slow", compare } }), await openScope({ url })];
    await ana.remember([STORY[0]]);
    const writing = ana.remember([STORY[1]]);
    await asked.promise;
    await elsewhere.forget({ session: "a" });
    answer.release();
    await writing;
    expect(await verdictsOf(ana, DIVORCED)).toEqual([]);
  });
});

describe("without the model", () => {
  test("a write succeeds with one warning, and its pairs are compared once the model is back", async () => {
    const comparer = scriptedComparer({ [DIVORCE]: replaces() });
    const warnings = [];
    const ana = await openScope({
      comparer,
      notify: ({ type, message }) => type === "warning" && warnings.push(message),
    });
    comparer.available = false;
    for (const message of [...STORY, said("I keep bees.", "2026-07-01")]) await ana.remember([message]);
    expect([(await statuses(ana))[MARRIED], warnings]).toEqual(["current", [expect.stringContaining("switched off")]]);
    comparer.available = true;
    await ana.remember([said("I row.", "2026-08-01")]);
    expect((await statuses(ana))[MARRIED]).toBe("superseded");
    expect((await ana.replay()).changes).toEqual([]);
  });

  test("reindex compares the backlog, overrules the plain reading, and holds an agent's note that would retire the user", async () => {
    const [url, note] = [await storeUrl(), "The user lives alone."];
    const moves = [said("I live in Leeds.", "2026-01-02"), said("I moved to Terraform.", "2026-06-02")];
    const bare = await openScope({ url });
    await bare.remember([...STORY.slice(0, 1), ...moves, said(note, "2026-07-01", { role: "agent" })]);
    expect(await statuses(bare)).toMatchObject({ "I live in Leeds.": "superseded", [note]: "current" });
    const comparer = scriptedComparer({ [`${MARRIED} => ${note}`]: replaces() });
    const memory = await open({ url, comparer, embedder: wordEmbedder() });
    await memory.reindex();
    expect(await statuses(bare)).toMatchObject({ "I live in Leeds.": "current", [MARRIED]: "current", [note]: "held" });
    expect((await memory.scope({ subject: "ana" }).replay()).changes).toEqual([]);
  });

  test("a comparer that answers out of form is treated as failing", async () => {
    const warnings = [];
    const comparer = { id: "odd", compare: async (pairs) => pairs.map(() => replaces(Number.NaN)) };
    const ana = await openScope({ comparer, notify: ({ message }) => warnings.push(message) });
    await ana.remember(STORY);
    expect([(await statuses(ana))[MARRIED], warnings]).toEqual(["current", [expect.stringContaining("from 0 to 1")]]);
  });
});

describe("rejudge", () => {
  test("a new model changes nothing until it is asked, and a dry run changes nothing at all", async () => {
    const url = await storeUrl();
    await (await openScope({ url, comparer: scriptedComparer() })).remember(STORY);
    const ana = await openScope({ url, comparer: scriptedComparer({ [DIVORCE]: replaces() }, "scripted@2") });
    await ana.remember("I keep bees.");
    const changes = [{ text: MARRIED, from: "current", to: "superseded" }];
    expect(await ana.rejudge({ dryRun: true })).toMatchObject({ changes, applied: false });
    expect((await statuses(ana))[MARRIED]).toBe("current");
    expect(await ana.rejudge()).toMatchObject({ changes, applied: true });
    expect(await verdictsOf(ana, DIVORCED)).toMatchObject([{ model: "scripted@2" }]);
    expect([(await ana.rejudge()).changes, (await ana.replay()).changes]).toEqual([[], []]);
  });

  test("is refused with no model, and changes nothing when the model fails", async () => {
    await expect((await openScope()).rejudge()).rejects.toMatchObject({ code: "INVALID_INPUT" });
    const comparer = scriptedComparer({ [DIVORCE]: replaces() });
    const ana = await openScope({ comparer, notify: () => {} });
    await ana.remember(STORY);
    comparer.available = false;
    await expect(ana.rejudge()).rejects.toMatchObject({ code: "MODEL_UNAVAILABLE" });
    expect((await statuses(ana))[MARRIED]).toBe("superseded");
  });
});

describe("a language model's second opinion", () => {
  const isComparison = ({ system }) => system.includes("earlierIs");
  const answering = (answer: string | Error) =>
    scriptedLanguageModel((prompt) => {
      if (!isComparison(prompt)) return '{"memories":[]}';
      return answer instanceof Error ? answer : JSON.stringify({ earlierIs: answer });
    });
  const unrelated: Comparison = { relation: "unrelated", probability: 0.6 };

  test.each([
    ["confirms an unsure change", replaces(0.6), "no longer true", "superseded", 1],
    ["clears an unsure change", replaces(0.6), "still true", "current", 1],
    ["can only dispute what the local model left alone", unrelated, "no longer true", "disputed", 1],
    ["cannot retire a limit of safety", replaces(0.6, { safety: true }), "no longer true", "disputed", 1],
    ["is not asked about a sure verdict", replaces(), "still true", "superseded", 0],
    ["leaves the verdict if it fails", replaces(0.6), new Error("down"), "disputed", 1],
  ])("%s", async (_, local, answer, status, calls) => {
    const llm = answering(answer);
    const ana = await openScope({ llm, comparer: scriptedComparer({ [DIVORCE]: local }), notify: () => {} });
    await ana.remember(STORY);
    expect([(await statuses(ana))[MARRIED], llm.prompts.filter(isComparison).length]).toEqual([status, calls]);
  });

  test("keeps to its budget, and is not shown what policy restricts", async () => {
    const llm = answering("still true");
    const comparer = { id: "unsure", compare: async (pairs) => pairs.map(() => replaces(0.6)) };
    const policy = { access: [{ classification: "health", roles: "nurse" }] };
    const ana = await openScope({ llm, comparer, policy, secondOpinions: 2 });
    await ana.remember(
      ["I have asthma.", "I row.", "I sing.", "I knit."].map((text, i) => said(text, `2026-0${i + 1}-01`)),
    );
    const asked = llm.prompts.filter(isComparison);
    expect(asked).toHaveLength(2);
    expect(JSON.stringify(asked)).not.toContain("asthma");
  });
});

test("a note that the rules of format 1 held, with no record of why, stays held in a replay", async () => {
  const url = sqlitePath();
  await (await openScope({ url })).remember([
    said("I live in Leeds.", "2026-01-01"),
    said("The user lives in York.", "2026-02-01", { role: "agent" }),
  ]);
  const database = new DatabaseSync(url);
  database.exec("update memories set detail = json_remove(detail, '$[11].verdicts', '$[11].uncompared')");
  database.close();
  const ana = await openScope({ url });
  expect((await ana.replay()).changes).toEqual([]);
  expect((await statuses(ana))["The user lives in York."]).toBe("held");
});
