import { describe, expect, test } from "vitest";
import { said, texts } from "../support/memory.ts";
import { scriptedLanguageModel } from "../support/models.ts";
import { button, lacksChromium, region, settled, withBrowser } from "./support.ts";

describe.skipIf(lacksChromium)("the console", () => {
  const start = withBrowser();
  const focused = (page) => page.evaluate(() => document.activeElement?.name ?? document.activeElement?.textContent);

  test("leads from an empty store to a pinned memory", async () => {
    const { visit, ana, memory } = await start();
    const page = await visit();
    await page.getByLabel("Whose memory").fill("ana ");
    await page.keyboard.press("Enter");
    await page.getByText("Nothing is remembered for ana yet").waitFor();
    await button(page, "Add a memory").click();
    await page.getByLabel("Wording").fill("  ");
    await button(page, "Remember").click();
    expect(await page.getByRole("alert").textContent()).toBe("The wording is empty. Write something first.");
    await page.getByLabel("Wording").fill("I keep bees.");
    await button(page, "Remember").click();
    await button(page, "Pin: I keep bees.").dblclick();
    await region(page, "Pinned").getByText("I keep bees.").waitFor();
    expect(texts(await ana.recall("What is the capital of Peru?"))).toEqual(["I keep bees."]);

    await page.getByLabel("Subject").fill("ana ");
    await page.keyboard.press("Enter");
    expect(page.url()).toMatch(/subject=ana$/);
    expect((await memory.subjects()).items).toMatchObject([{ subject: "ana" }]);
  });

  test("opens a memory with its evidence, versions and conversation, and takes a date key by key", async () => {
    const { visit, go, ana } = await start();
    // On this tab's clock, which is 14 hours ahead, the move is told on 2 June.
    await ana.remember(said("I live in Lisbon.", "2026-01-01T00:00:00Z"));
    await ana.remember(said("Hello there. I live in Porto. I keep bees.", "2026-06-01T12:00:00Z"), { session: "june" });
    await ana.remember("I sail a dinghy.", { session: "later" });
    const page = await visit("memories");
    await page.getByRole("link", { name: /I live in Porto.*2 Jun 2026/ }).click();
    expect(await page.locator("mark").textContent()).toBe("I live in Porto.");
    expect(await page.locator(".timeline").textContent()).toContain("I live in Lisbon");
    await page.getByRole("link", { name: "june", exact: true }).click();
    await region(page, "What was said").getByText("I live in Porto. I keep bees.").waitFor();

    await go(page, "memories");
    const slider = page.getByLabel("Move through time");
    const earliest = await slider.getAttribute("min");
    await page.getByLabel("As of").pressSequentially("06012026", { delay: 50 });
    await page.waitForURL(/asOf=2026-06-01/);
    await page.getByRole("link", { name: /Porto/ }).first().waitFor({ state: "detached" });
    expect(await region(page, "Results").textContent()).toMatch(/^I live in Lisbon.*user$/);
    expect([await page.getByLabel("As of").inputValue(), await slider.getAttribute("min")]).toEqual([
      "2026-06-01",
      earliest,
    ]);
    await slider.press("ArrowRight");
    await page.getByRole("link", { name: /I live in Porto/ }).waitFor();
    expect(await page.getByLabel("As of").inputValue()).toBe("2026-06-02");
  });

  test("searches every memory by its words, and keeps the place and the focus on a phone", async () => {
    const { visit, ana } = await start();
    await ana.remember(Array.from({ length: 60 }, (_, day) => said(`I watered plot ${day}.`, "2026-01-01")));
    await ana.remember({ role: "tool", origin: "crm", content: "The user prefers aisle seats." });
    const page = await visit("memories", { viewport: { width: 360, height: 700 } });
    const search = async (words: string) => {
      await page.getByLabel("Search").first().fill(words);
      await page.keyboard.press("Enter");
    };
    await search("xqzv blorp");
    await page.getByText("No memory fits").waitFor();
    expect(await focused(page)).toBe("q");
    await search("watered");
    await button(page, "Show more").click();
    const row = page.getByRole("link", { name: "I watered plot 3." });
    await row.click();
    await page.getByRole("link", { name: "Close" }).press("Enter");
    await row.and(page.locator(":focus")).waitFor();
    expect((await row.boundingBox())?.y).toSatisfy((y) => y >= 0 && y < 700);

    await page.getByLabel("Status").selectOption("held");
    await search("aisle");
    await page.getByRole("link", { name: /aisle seats/ }).waitFor();
  });

  test("shows the exact context as it is now, and counts a label once", async () => {
    const { visit, go, ana, memory } = await start();
    await ana.remember("My cat is called Miso.");
    const page = await visit("recall", { role: "reviewer" });
    await page.getByLabel("Request").fill("What is my cat called?");
    await page.keyboard.press("Enter");
    expect(await page.locator("pre").textContent()).toBe((await ana.recall("What is my cat called?")).context);
    expect(await focused(page)).toBe("q");
    for (const level of ["control", "bound"]) {
      await button(page, level).click();
      await button(page, level).and(page.locator("[aria-pressed=true]")).waitFor();
      await go(page, "health");
      await page.goBack();
    }
    expect((await memory.calibrate({ tenant: "acme" })).labels).toBe(1);
    await page.locator("pre").waitFor();
    await ana.forget({ all: true });
    await button(page, "Recall").click();
    await page.getByText("Empty: no memory would help").waitFor();
  });

  test("shows model spend and whose candidates wait, and refreshes", async () => {
    const { visit, scope, memory } = await start({ llm: scriptedLanguageModel("[]") });
    await scope("ana").notes.set({ collection: "plans", key: "spring", value: {} });
    const page = await visit("health");
    await page.getByText("No language model was called.").waitFor();
    await scope("bo").remember([
      said("I keep bees on the roof.", "2026-01-01"),
      { role: "tool", origin: "crm", content: "The user prefers aisle seats." },
    ]);
    await button(page, "Refresh").click();
    const { modelTokens } = (await memory.stats()).costs;
    await page
      .getByRole("img", { name: `Model spend over 30 days, at most ${modelTokens.toLocaleString("en")}` })
      .waitFor();
    await page.getByRole("link", { name: "bo: 1" }).click();
    await page.getByRole("heading", { name: "aisle seats" }).waitFor();
  });

  test("offers only what the key's role may do, and signs in by a link from the form", async () => {
    const { visit, go, url, keyFor } = await start();
    const page = await visit("profile", { role: "reviewer" });
    expect(await page.locator("body").textContent()).not.toMatch(/Import|Add a memory/);
    await go(page, "import");
    await page.getByText("Import is not open to this key").waitFor();
    await button(page, "Sign out").click();
    await page.getByLabel("Key").fill("mv_wrong");
    await button(page, "Sign in").click();
    expect(await page.getByRole("alert").textContent()).toBe("This key is unknown or revoked. Sign in with another.");
    await page.goto(`${url}/#key=${await keyFor("admin")}`);
    await button(page, "Sign out").waitFor();
    await settled(page);
    expect(page.url()).not.toContain("mv_");
  });
});
