import type { Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import type { ScopedMemory } from "../../src/index.ts";
import { said, texts } from "../support/memory.ts";
import { button, lacksChromium, region, settled, withBrowser } from "./support.ts";

const policy = { review: { agentErasures: {} } };
const BEES = "I keep bees.";
const PORTO = "I live in Porto.";

async function askToErase(scope: ScopedMemory, text: string) {
  const { id } = (await scope.remember(said(text, "2026-02-01"))).promoted[0];
  await scope.forget({ memory: id, actor: { id: "bot", role: "agent" } });
  return id;
}
const rows = (page: Page) => region(page, "Erasure requests").getByRole("link");

describe.skipIf(lacksChromium)("an agent's erasures in the console", () => {
  const start = withBrowser();

  test("a reviewer sees those of every subject or of one, and approves or rejects each", async () => {
    const { visit, ana, scope } = await start({ policy });
    await askToErase(ana, PORTO);
    await askToErase(scope("bo"), BEES);
    const page = await visit("review", { role: "reviewer" });
    await page.getByRole("link", { name: "Erasure requests" }).click();
    await rows(page).getByText("For bo").waitFor();
    expect((await rows(page).allTextContents()).sort()).toEqual([
      expect.stringMatching(/^For anaasked by bot.*Porto/),
      expect.stringMatching(/^For boasked by bot.*bees/),
    ]);
    await page.getByLabel("Whose").selectOption("Only ana");
    await page.getByText("For bo").waitFor({ state: "detached" });
    await button(page, `Reject erasing: ${PORTO}`).click();
    await page.getByText(`Kept “${PORTO}”`).waitFor();
    await page.getByText("No erasure waits for review").waitFor();
    expect(texts(await ana.list())).toEqual([PORTO]);

    await page.getByLabel("Whose").selectOption("Every subject");
    await button(page, `Approve erasing: ${BEES}`).click();
    expect(await page.getByRole("dialog").textContent()).toContain(BEES);
    await button(page, "Erase for good").click();
    await page.getByText("No erasure waits for review").waitFor();
    expect(await page.locator("main").textContent()).not.toContain(BEES);
    expect(texts(await scope("bo").list())).toEqual([]);
    const [{ detail }] = (await scope("bo").ledger({ types: ["erasure"] })).items;
    expect(detail).toMatchObject({ actor: { id: "sam" }, askedBy: { id: "bot" } });
  });

  test("an admin gets a preview, and a new one if memory changes meanwhile", async () => {
    const { visit, ana } = await start({ policy });
    await ana.remember(said("I live in Lisbon.", "2026-01-01"));
    await askToErase(ana, PORTO);
    const page = await visit("review?tab=erasures");
    await button(page, `Approve erasing: ${PORTO}`).click();
    expect(await region(page, "What goes").textContent()).toBe(`What goes${PORTO}current → erased`);
    expect(await region(page, "What changes as a result").textContent()).toContain("Lisbon.superseded → current");
    await ana.remember(BEES);
    await button(page, "Erase for good").click();
    expect(await page.getByRole("alert").textContent()).toContain("changed after the preview");
    expect(texts(await ana.list())).toContain(PORTO);
    await button(page, "Erase for good").click();
    await page.getByText("Erased a memory of ana.").waitFor();
    expect(texts(await ana.list())).toEqual([BEES, "I live in Lisbon."]);
    expect((await ana.ledger({ types: ["erasure"] })).items[0].detail).toMatchObject({ askedBy: { id: "bot" } });
  });

  test("an app key only looks, and what another reviewer has kept is not erased", async () => {
    const { visit, ana } = await start({ policy });
    const id = await askToErase(ana, BEES);
    const onlooker = await visit("review?tab=erasures", { role: "app", name: "shop" });
    await rows(onlooker).getByText(BEES).waitFor();
    expect(await button(onlooker, /erasing/).count()).toBe(0);

    const page = await visit("review?tab=erasures");
    await button(page, `Approve erasing: ${BEES}`).click();
    await region(page, "What goes").waitFor();
    await ana.review.keep(id, { reviewer: "kit" });
    await button(page, "Erase for good").click();
    expect(await page.getByRole("alert").textContent()).toContain("no longer waits");
    expect(texts(await ana.list())).toEqual([BEES]);
  });

  test("a large tenant is checked a page of subjects at a time", async () => {
    const { visit, memory, scope } = await start({ policy });
    for (let number = 0; number < 201; number++) await scope(`user-${number}`).consent({ purpose: "support" });
    const { items } = await memory.subjects({ tenant: "acme", limit: 1000 });
    await askToErase(scope(items[200].subject), BEES);
    const page = await visit("review?tab=erasures", { role: "reviewer" });
    await page.getByText("Some subjects have not been checked yet").waitFor();
    await settled(page);
    expect(await rows(page).count()).toBe(0);
    await button(page, "Show more").click();
    await rows(page).getByText(BEES).waitFor();
  });
});
