import { trace } from "@opentelemetry/api";
import { BasicTracerProvider, InMemorySpanExporter, SimpleSpanProcessor } from "@opentelemetry/sdk-trace-base";
import { expect, onTestFinished, test } from "vitest";
import { open, storeUrl, wordEmbedder } from "../support/memory.ts";

const DAY = 86_400_000;

test("the scorecard counts costs and growth, across handles and within a tenant", async () => {
  const url = await storeUrl();
  let now = Date.parse("2026-03-01T12:00Z");
  const first = await open({ url, clock: () => now, embedder: wordEmbedder() });
  const ana = first.scope({ tenant: "acme", subject: "ana" });
  await ana.remember(["My bicycle is a Velorna.", "Thanks!"].map((content) => ({ role: "user" as const, content })));
  await ana.remember({ role: "tool", origin: "crm", content: "The user prefers aisle seats." });
  await first.scope({ tenant: "rival", subject: "bo" }).remember("I keep bees.");
  now += 2 * DAY;
  const { tokens } = await ana.recall("What is my bicycle?");
  await ana.remember("").catch(() => {});
  await first.close();

  const stats = await (await open({ url, clock: () => now })).stats({ tenant: "acme" });
  expect(stats).toMatchObject({
    subjects: 1,
    entries: 3,
    memories: { promoted: 1, held: 1, rejected: 1 },
    reviewAgeMs: 2 * DAY,
    lagMs: 0,
    bytesPerSubject: stats.bytes,
    costs: {
      remember: { calls: 2 },
      recall: { calls: 1 },
      embeddedTexts: 2,
      contextTokens: tokens,
      invalidWrites: 1,
      modelCalls: 0,
    },
  });
  expect(tokens).toBeGreaterThan(0);
  expect(stats.days.slice(-4).map(({ day, entries, held, costs }) => [day, entries, held, costs.recall.calls])).toEqual(
    [
      ["2026-02-28", 0, 0, 0],
      ["2026-03-01", 3, 1, 0],
      ["2026-03-02", 3, 0, 0],
      ["2026-03-03", 3, 0, 1],
    ],
  );
});

test("spans go to the application's OpenTelemetry provider, without content or names", async () => {
  const exporter = new InMemorySpanExporter();
  trace.setGlobalTracerProvider(new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }));
  onTestFinished(() => trace.disable());
  const ottoline = (await open()).scope({ subject: "ottoline" });
  await ottoline.remember("I keep bees.");
  await ottoline.recall("bees", { asOf: "never" }).catch(() => {});
  const spans = exporter.getFinishedSpans().map(({ name, attributes }) => ({ name, attributes }));
  expect(spans).toMatchObject([
    { name: "memvouch.build" },
    { name: "memvouch.remember" },
    { name: "memvouch.recall", attributes: { "error.type": "INVALID_INPUT" } },
  ]);
  expect(JSON.stringify(spans)).not.toMatch(/bees|ottoline/);
});
