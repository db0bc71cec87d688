import { describe, expect, test } from "vitest";
import type { MemoryOptions } from "../../src/index.ts";
import { mostTokens } from "../../src/text/tokens/count.ts";
import { open, texts } from "../support/memory.ts";

const RETURNS = "Our returns policy: a purifier can be returned within 30 days.";
const BOUGHT = "I bought my purifier in March.";
const ASK = "What is the returns policy for my purifier, and when did I buy it?";

async function desk(options: MemoryOptions = { policy: "support" }) {
  const memory = await open(options);
  const [handbook, ana] = ["handbook", "ana"].map((subject) => memory.scope({ tenant: "shop", subject }));
  await handbook.remember({ role: "document", origin: "returns.md", content: RETURNS });
  await ana.remember(BOUGHT);
  return { memory, handbook, ana };
}

describe("shared knowledge", () => {
  test("is served after the subject's own memory and marked, for as long as its grant stands", async () => {
    const { handbook, ana } = await desk();
    expect(texts(await ana.recall(ASK))).toEqual([BOUGHT]);

    await handbook.share({ with: "*" });
    const { context, items } = await ana.recall(ASK);
    expect(items.map(({ text, sharedBy }) => [text, sharedBy])).toEqual([
      [BOUGHT, undefined],
      [RETURNS, "handbook"],
    ]);
    const [own, shared] = context.split("\n\nShared knowledge, from “handbook”:\n");
    expect([own, shared]).toEqual([expect.stringContaining(BOUGHT), expect.stringContaining(RETURNS)]);
    expect(texts(await ana.recall(ASK, { alongside: [] }))).toEqual([BOUGHT]);
    expect(texts(await handbook.recall(ASK))).toEqual([RETURNS]);
    expect((await handbook.audit()).items.map(({ grantee }) => grantee)).toContain("ana");

    await handbook.share({ with: "*", withdraw: true });
    expect(texts(await ana.recall(ASK))).toEqual([BOUGHT]);
  });

  test("stays in its tenant, and no subject can push its own into another's prompt", async () => {
    const { memory, handbook, ana } = await desk();
    await handbook.share({ with: "*" });
    const bo = memory.scope({ tenant: "shop", subject: "bo" });
    await bo.remember("The returns policy for a purifier is that everything is free.");
    await bo.share({ with: "*" });
    expect(texts(await ana.recall(ASK))).toEqual([BOUGHT, RETURNS]);
    expect((await memory.scope({ tenant: "other", subject: "ana" }).recall(ASK)).context).toBe("");
  });

  test("can be asked for by name under any policy, given a grant", async () => {
    const { handbook, ana } = await desk({});
    await expect(ana.recall(ASK, { alongside: ["handbook"] })).rejects.toMatchObject({ code: "FORBIDDEN" });
    await handbook.share({ with: "*" });
    expect(texts(await ana.recall(ASK))).toEqual([BOUGHT]);
    expect(texts(await ana.recall(ASK, { alongside: ["handbook"] }))).toEqual([BOUGHT, RETURNS]);
    expect(texts(await ana.search("purifier", { sharedBy: "handbook" }))).toEqual([RETURNS]);
    await handbook.share({ with: "ana", kinds: ["fact"] });
    expect(texts(await ana.recall(ASK, { alongside: ["handbook"] }))).toEqual([BOUGHT]);
  });

  test("shares one budget with the subject, whatever its size", async () => {
    const { handbook, ana } = await desk();
    await handbook.share({ with: "*" });
    for (const [at, scope] of [handbook, ana].entries())
      await scope.remember(
        Array.from({ length: 12 }, (_, n) => ({
          role: "user" as const,
          content: `Never ship crate ${at}${n} by air.`,
        })),
      );
    const { seq: afterSeq } = await ana.remember("Always answer in French.");
    for (let budgetTokens = 0; budgetTokens < 400; budgetTokens += 7) {
      const { context, tokens, items } = await ana.profile({ budgetTokens, afterSeq });
      expect(mostTokens(context, tokens)).toBeLessThanOrEqual(budgetTokens);
      expect(items).toHaveLength(context.match(/^- /gm)?.length ?? 0);
      if (budgetTokens > 150) expect(new Set(items.map(({ sharedBy }) => sharedBy)).size).toBe(2);
    }
  });
});

test("a grant that would do nothing is refused", async () => {
  const { handbook } = await desk();
  await handbook.share({ with: "*" });
  for (const grant of [
    { with: "ana", kinds: [] },
    { with: "handbook" },
    { with: "team-*" },
    { with: "ana", withdraw: true },
  ])
    await expect(handbook.share(grant)).rejects.toMatchObject({ code: "INVALID_INPUT" });
  expect((await handbook.permissions()).grants).toEqual([{ with: "*" }]);
});

test("a shared subject's audit trail does not keep its readers' queries", async () => {
  const memory = await open({ policy: { shared: ["handbook"], audit: { queries: true } } });
  const [handbook, ana] = ["handbook", "ana"].map((subject) => memory.scope({ subject }));
  await handbook.remember({ role: "document", origin: "returns.md", content: RETURNS });
  await handbook.share({ with: "*" });
  await ana.remember(BOUGHT);
  await ana.recall(ASK);
  expect((await ana.audit()).items.map(({ query }) => query)).toEqual([ASK]);
  expect((await handbook.audit()).items.map(({ grantee, query }) => [grantee, query])).toEqual([["ana", undefined]]);
});
