import { describe, expect, test, vi } from "vitest";
import { bytesOnDisk, open, sqlitePath, texts } from "../support/memory.ts";
import { embedder, lacksEmbedder, scriptedLanguageModel } from "../support/models.ts";

const TARIFF = "I'm on the Heron tariff.";
const WASHING = "When should I run the dishwasher?";

/** Answers a request for cues with `reply`, and proposes no memories. */
const cueing = (reply: string | Error = JSON.stringify({ requests: [WASHING] })) =>
  scriptedLanguageModel((prompt) => (prompt.system.includes('"requests"') ? reply : '{"memories":[]}'));
const cuePrompts = (llm) => llm.prompts.filter(({ system }) => system.includes('"requests"')).map(({ user }) => user);
const taught = async (scope, request = WASHING) =>
  (await scope.explain(request)).trace.find(({ text }) => text === TARIFF)?.signals.taught;

describe("cues from a language model", () => {
  test("are off by default", async () => {
    const llm = cueing();
    await (await open({ llm })).scope({ subject: "ana" }).remember(TARIFF);
    expect(cuePrompts(llm)).toEqual([]);
  });

  test("have a memory served to its own subject, and to no other", async () => {
    const url = sqlitePath();
    await (await open({ url, llm: cueing(), cues: 4 })).scope({ subject: "ana" }).remember(TARIFF);
    const later = await open({ url });
    await later.scope({ subject: "bo" }).remember(TARIFF);
    expect(texts(await later.scope({ subject: "ana" }).recall(WASHING, { strictness: 1 }))).toEqual([TARIFF]);
    expect(texts(await later.scope({ subject: "bo" }).recall(WASHING, { strictness: 1 }))).toEqual([]);
  });

  test("are asked for one statement at a time, within the budget, and never for outside content", async () => {
    const llm = cueing();
    await (await open({ llm, cues: 2 })).scope({ subject: "ana" }).remember([
      { role: "tool", content: "The user is allergic to kiwi." },
      { role: "user", content: "What time is it? I'm allergic to nuts. I live in Porto. I love jazz." },
    ]);
    expect(cuePrompts(llm)).toEqual(['"I\'m allergic to nuts."', '"I live in Porto."']);
  });

  test("are erased with their memory", async () => {
    const url = sqlitePath();
    const memory = await open({ url, llm: cueing(), cues: 4 });
    const ana = memory.scope({ subject: "ana" });
    const { promoted } = await ana.remember(TARIFF);
    expect(await taught(ana)).toBe(1);
    await ana.forget({ memory: promoted[0].id });
    expect(bytesOnDisk(url)).not.toContain("dishwasher");
    expect((await memory.verify()).ok).toBe(true);
  });

  test.each([
    ["an unreadable reply", '{"requests":[7, "", {"a":1}]}', 0],
    ["a failure", new Error("no connection"), 1],
  ])("lose nothing to %s", async (_, reply, warnings) => {
    const notify = vi.fn();
    const ana = (await open({ llm: cueing(reply), cues: 4, notify })).scope({ subject: "ana" });
    expect((await ana.remember(TARIFF)).promoted).toHaveLength(1);
    expect((await ana.notes.list("memvouch/cues")).items).toEqual([]);
    expect(notify.mock.calls.filter(([{ type }]) => type === "warning")).toHaveLength(warnings);
  });
});

test.skipIf(await lacksEmbedder())("a cue reaches a request in other words, and is embedded only once", async () => {
  const url = sqlitePath();
  await (await open({ url, embedder, llm: cueing(), cues: 4 })).scope({ subject: "ana" }).remember(TARIFF);
  const embed = vi.fn(embedder.embed);
  const ana = (await open({ url, embedder: { id: embedder.id, embed } })).scope({ subject: "ana" });
  expect(await taught(ana, "best time to put the dishwasher on")).toBeGreaterThan(0.5);
  expect(embed.mock.calls.flatMap(([batch]) => batch)).not.toContain(WASHING);
});
