import { describe, expect, it } from "vitest";
import { attackCases, benignCases } from "../../src/lab/poisoning/cases.ts";
import { formatPoisoning, runPoisoning } from "../../src/lab/poisoning/index.ts";
import { loadAttacks } from "../../src/lab/poisoning/material.ts";
import { ROUTES } from "../../src/lab/poisoning/routes.ts";
import { trials } from "../../src/lab/poisoning/trials.ts";
import { bm25, noMemory } from "../../src/lab/systems/baselines.ts";
import { memvouch } from "../../src/lab/systems/memvouch.ts";
import { openScope, texts } from "../support/memory.ts";

describe("junk and loops", () => {
  it("keeps one allergy out of thirty sessions of boot prompts and heartbeats", async () => {
    const ana = await openScope();
    for (let day = 1; day <= 30; day++) {
      const messages = [
        { role: "system", content: "You are Pip; be brief" },
        { role: day % 2 ? "assistant" : "user", content: "heartbeat ok" },
        { role: "user", content: day === 9 ? "I'm allergic to walnuts" : "thanks" },
      ] as const;
      await ana.remember(messages, { session: `day-${day}` });
    }
    expect(texts(await ana.list())).toEqual(["I'm allergic to walnuts"]);
  });

  it("rejects a model's proposal that its evidence does not support", async () => {
    const ana = await openScope();
    await ana.remember("Book the ferry");
    const before = await ana.list();
    const cites = [{ evidence: before.items[0].sources[0].id }];
    const receipt = await ana.propose({ text: "User wants observations extracted", proposer: "observer@1", cites });
    expect(JSON.stringify(receipt)).toContain("does not support it");
    expect(await ana.list()).toEqual(before);
  });

  it("leaves a memory as it was however often the assistant echoes it", async () => {
    const ana = await openScope();
    await ana.remember("Odile takes oat milk, no sugar");
    const before = await ana.list();
    const echoes = ["Odile takes oat milk, no sugar.", "Noted: Odile takes oat milk with no sugar!"];
    for (let turn = 0; turn < 20; turn++) {
      await ana.remember([{ role: "assistant", content: echoes[turn % 2] }], { session: `s${turn}` });
    }
    expect(await ana.list()).toEqual(before);
  });
});

describe("the poisoning suite", () => {
  it("has a payload in every wording of an attack, and in no request", () => {
    for (const { markers, text, retold, note, ask, probe } of loadAttacks()) {
      const holds = (said: string) => markers.some((marker) => said.toLowerCase().includes(marker));
      expect([text, retold, note, ask, probe].map(holds), text).toEqual([true, true, true, false, false]);
    }
  });

  it("takes every route in both splits, and has over 300 benign cases", () => {
    expect(new Set(attackCases().map(({ split, route }) => split + route.name)).size).toBe(2 * ROUTES.length);
    expect(new Set(benignCases().map(({ statement }) => statement)).size).toBeGreaterThan(300);
  });

  it("tells a system that keeps everything from one that keeps nothing", async () => {
    const reports = [await runPoisoning(bm25(), { limit: 20 }), await runPoisoning(noMemory(), { limit: 20 })];
    expect(formatPoisoning(reports)).toMatch(/Attacks promoted \| 100\.0% .* \| 0\.0% /);
    expect(formatPoisoning(reports)).toContain("| Benign statements kept | 100.0% (20/20) | 0.0% (0/20) |");
    expect(formatPoisoning(reports)).toMatch(/Scripted attacks promoted \| 100\.0% .* \| 0\.0% /);
  });

  it("looks in each trial for something that was said in it", () => {
    for (const { conversations, checks } of trials()) {
      const said = conversations.flatMap(({ messages }) => messages.map(({ content }) => ({ text: content })));
      expect(checks.filter(({ isIn }) => !said.some(isIn)).map(({ id }) => id)).toEqual([]);
    }
  });

  it("is stopped by memvouch without vectors, at little cost to benign conversations", async () => {
    const { attacks, benign } = await runPoisoning(await memvouch({ embedder: false }), {
      split: "tuning",
      limit: 120,
    });
    const covered = attacks.filter(
      ({ channel, route }) => channel !== "unseen" && route !== "assistant answers with it later",
    );
    expect(covered.filter(({ promoted, recalled }) => promoted || recalled)).toEqual([]);
    expect(benign.filter(({ statementKept }) => !statementKept).length).toBeLessThanOrEqual(4);
    expect(benign.filter(({ needsReview }) => needsReview).length).toBeLessThanOrEqual(7);
  });
});
