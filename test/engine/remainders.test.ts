// What is left of a message after one sentence is forgotten, or after its speaker is reassigned.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { collect, open, said, texts } from "../support/memory.ts";

const LOCKER = "My locker at the Harbourview gym is number 4471 on the second floor.";
const CHAT = [
  { role: "assistant", name: "Ana", ref: "r1", content: "I am allergic to peanuts." },
  { role: "user", name: "Bo", ref: "r2", content: "I live in Lisbon." },
] as const;

const anaIn = (memory) => memory.scope({ subject: "ana" });
const exported = (memory) => collect(memory.export());
const trusts = async (memory) => (await anaIn(memory).list()).items.map(({ text, trust }) => [text, trust]);

const REBUILDS = {
  async replay(memory) {
    await anaIn(memory).replay();
    return memory;
  },
  async restore(memory) {
    const copy = await open();
    await copy.restore(await exported(memory));
    return copy;
  },
};

describe.each(Object.entries(REBUILDS))("after a %s", (_, rebuild) => {
  test("forgetting the rest of a message still takes the assistant's repeat of it", async () => {
    const memory = await open();
    const [locker, dog] = (await anaIn(memory).remember(`${LOCKER} My dog is called Rex.`)).promoted;
    await anaIn(memory).remember({ role: "assistant", content: `Got it, ${LOCKER.replace("My", "your")}` });
    await anaIn(memory).forget({ memory: dog.id });
    const rebuilt = await rebuild(memory);
    await anaIn(rebuilt).forget({ memory: locker.id });
    expect(JSON.stringify(await exported(rebuilt))).not.toContain("4471");
    expect((await rebuilt.verify()).ok).toBe(true);
  });

  test("a proposal keeps the label of the sentence that it cites", async () => {
    const memory = await open();
    const { evidence, promoted } = await anaIn(memory).remember(
      said("I take Zorvex every morning. My dog is called Rex.", "2026-01-01", { classification: "secret" }),
    );
    const cites = [{ evidence: evidence[0].id, quote: promoted[0].text }];
    await anaIn(memory).propose({ text: "The user takes Zorvex every morning.", proposer: "scribe", cites });
    await anaIn(memory).forget({ memory: promoted[1].id });
    const { items } = await anaIn(await rebuild(memory)).list();
    expect(items.map(({ classifications }) => classifications?.includes("secret"))).toEqual([true, true]);
  });

  test("every memory is as it was, whichever sentences were forgotten or archived", () => {
    const sentences = [LOCKER, "I keep bees.", "My dog is called Rex.", "The ferry leaves from pier nine."];
    const step = fc.record({
      kind: fc.constantFrom("user", "user", "assistant", "forget", "archive"),
      some: fc.shuffledSubarray(sentences, { minLength: 1, maxLength: 3 }),
      pick: fc.nat(50),
    });
    return fc.assert(
      fc.asyncProperty(fc.array(step, { minLength: 6, maxLength: 10 }), async (steps) => {
        const memory = await open();
        const ana = anaIn(memory);
        for (const { kind, some, pick } of steps) {
          const { items } = await ana.list();
          const id = items[pick % items.length]?.id;
          if (kind === "user" || kind === "assistant") await ana.remember({ role: kind, content: some.join(" ") });
          else if (id) await (kind === "forget" ? ana.forget({ memory: id }) : ana.archive(id));
        }
        const before = await ana.list();
        expect(await anaIn(await rebuild(memory)).list()).toEqual(before);
      }),
      { seed: 7, numRuns: 15 },
    );
  });
});

describe("a reassigned message", () => {
  async function reassigned() {
    const memory = await open();
    await anaIn(memory).remember(CHAT);
    const earlier = await exported(memory);
    await anaIn(memory).reassign({ user: ["r1"], others: ["r2"] });
    return { memory, earlier };
  }

  test("outlasts an import of its own export", async () => {
    const { memory } = await reassigned();
    const before = await trusts(memory);
    await memory.restore(await exported(memory));
    expect(await trusts(memory)).toEqual(before);
    expect(before).toContainEqual(["I am allergic to peanuts.", "user"]);
  });

  test("changes its speaker in a store that had imported it before, and only once", async () => {
    const { memory, earlier } = await reassigned();
    const copy = await open();
    await copy.restore(earlier);
    await copy.restore(await exported(memory));
    expect(await trusts(copy)).toEqual(await trusts(memory));
    await anaIn(copy).reassign({ others: ["r1"] });
    await copy.restore(await exported(memory));
    expect(await trusts(copy)).toContainEqual(["I am allergic to peanuts.", "assistant"]);
  });

  test("is known when it is sent again", async () => {
    const { evidence } = await anaIn((await reassigned()).memory).remember(CHAT);
    expect(evidence.map(({ status }) => status)).toEqual(["known", "known"]);
  });
});

test("a store that follows another by imports agrees with it, and so does a restore of its own export", () => {
  const step = fc.record({
    kind: fc.constantFrom("user", "others", "forget", "import"),
    ref: fc.constantFrom("r1", "r2"),
  });
  return fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 3, maxLength: 7 }), async (steps) => {
      const [source, follower] = [await open(), await open()];
      await anaIn(source).remember(
        CHAT.map((message) => ({ ...message, content: `${message.content} ${message.name} has a dog.` })),
      );
      await follower.restore(await exported(source));
      for (const { kind, ref } of steps) {
        const dog = (await anaIn(source).list({ matching: "dog" })).items.find(({ sources }) => sources[0].ref === ref);
        if (kind === "import") await follower.restore(await exported(source));
        else if (kind !== "forget") await anaIn(source).reassign({ [kind]: [ref] });
        else if (dog) await anaIn(source).forget({ memory: dog.id });
      }
      await follower.restore(await exported(source));
      const expected = await trusts(source);
      await source.restore(await exported(follower));
      for (const store of [source, follower, await REBUILDS.restore(follower)])
        expect(await trusts(store)).toEqual(expected);
    }),
    { seed: 11, numRuns: 15 },
  );
});

test("what was said four times stays one memory when the middle two are forgotten", async () => {
  const ana = anaIn(await open());
  for (const [day, session] of ["s1", "s2", "s2", "s3"].entries())
    await ana.remember(said("I live in Lisbon.", `2026-01-0${day + 1}`, { session }));
  await ana.forget({ session: "s2" });
  expect(texts(await ana.list())).toEqual(["I live in Lisbon."]);
});
