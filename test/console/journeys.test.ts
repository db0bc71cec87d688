import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join } from "node:path";
import { type Browser, chromium, type Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { Sample } from "../../src/surfaces/cli/sample.ts";
import { said, texts } from "../support/memory.ts";
import { lacks } from "../support/needs.ts";
import { serve } from "../support/server.ts";

const executablePath =
  process.env.MEMVOUCH_TEST_CHROMIUM ??
  (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)))
    .find(existsSync);
const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
const MARKUP = '<img src=x onerror="document.title=1"><b>Miso</b>';

describe.skipIf(lacks("Chromium", executablePath))("the console", () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await chromium.launch({
      executablePath,
      args: ["--disable-background-networking", "--disable-component-update"],
    });
  });
  afterAll(() => browser?.close());

  /** A signed-in tab on the sample. It fails the test on a script error, a breach of the policy or an outside request. */
  async function visit(role = "admin") {
    const sample = new Sample();
    const server = await serve({}, { clock: sample.clock });
    await sample.play(server.memory, "acme");
    const page = await browser.newPage();
    page.setDefaultTimeout(60_000);
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
    page.on("request", (request) => request.url().startsWith(server.url) || faults.push(request.url()));
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    await page.goto(`${server.url}/#key=${await server.keyFor(role, { name: "sam" })}`);
    await page.getByRole("link", { name: /sourdough/ }).waitFor();
    const go = (view: string) => page.goto(`${server.url}/#/${view}${view.includes("?") ? "&" : "?"}subject=ana`);
    return { ...server, page, go, ana: server.memory.scope({ tenant: "acme", subject: "ana" }) };
  }

  const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name, exact: true });
  const settled = (page: Page) =>
    page.waitForFunction(() => document.querySelector("h1") && !document.querySelector(".loading, [aria-busy=true]"));

  test("opens a memory with its evidence and versions, corrects it, goes back in time, and forgets it", async () => {
    const { page, ana } = await visit();
    expect(page.url()).not.toContain("mv_");
    await page.getByRole("link", { name: /I moved to Porto/ }).click();
    expect(await page.locator("mark").textContent()).toBe("I moved to Porto yesterday.");
    expect(await page.locator(".timeline").textContent()).toContain("I live in Lisbon");

    await button(page, "Correct").click();
    await page.getByLabel("Wording").fill("I live in Braga.");
    await button(page, "Save correction").click();
    await page.getByRole("heading", { name: "I live in Braga." }).waitFor();
    await page.reload();
    await button(page, "Forget").click();
    await page.getByText("This erases 1 memory").waitFor();
    await button(page, "Erase for good").click();
    await page.getByRole("heading", { name: "People and things" }).waitFor();
    expect(texts(await ana.search("Braga"))).toEqual([]);

    await page.getByLabel("Move through time").press("Home");
    await page.getByText("No memory fits").waitFor();
    await page.getByLabel("As of").fill(new Date(Date.now() - 300 * 86_400_000).toISOString().slice(0, 10));
    await page.getByRole("link", { name: /I live in Lisbon/ }).waitFor();
    expect(await page.getByRole("region", { name: "Results" }).textContent()).not.toContain("Porto");
  });

  test("shows the exact context, and records a label", async () => {
    const { page, go, ana, memory } = await visit("reviewer");
    await go("recall");
    await page.getByLabel("Request").fill("What is my cat called?");
    await page.keyboard.press("Enter");
    expect(await page.locator("pre").textContent()).toBe((await ana.recall("What is my cat called?")).context);
    const before = (await memory.calibrate({ tenant: "acme" })).labels;
    await button(page, "control").first().click();
    await page.locator("[aria-pressed=true]").waitFor();
    expect((await memory.calibrate({ tenant: "acme" })).labels).toBe(before + 1);
  });

  test("reviews by keyboard and in bulk", async () => {
    const { page, go, ana } = await visit("reviewer");
    const [first, second] = (await ana.review.list()).items;
    await go("review");
    await page.getByRole("heading", { name: first.text }).waitFor();
    await page.keyboard.press("j");
    await page.getByRole("heading", { name: second.text }).waitFor();
    await page.keyboard.press("a");
    await page.getByText("Approved 1 candidate.").waitFor();
    expect((await ana.get(second.id))?.reviews).toMatchObject([{ verdict: "approved", reviewer: "sam" }]);
    await page.getByRole("checkbox", { name: second.text }).waitFor({ state: "detached" });
    await page.keyboard.press("e");
    await page.getByLabel("Wording").fill("Has a flat in Faro.");
    await button(page, "Approve this wording").click();
    await page.getByLabel("Select all 2").check();
    await settled(page);
    await button(page, "Reject 2").click();
    await page.getByText("Nothing waits for review").waitFor();
    expect(texts(await ana.list())).toContain("Has a flat in Faro.");
  });

  test("previews a revocation before making it, and imports a file", async () => {
    const { page, go, ana } = await visit();
    await go("sources");
    await button(page, "Revoke handbook/travel.md").click();
    await page.getByText("1 memory would change").waitFor();
    expect(texts(await ana.search("hotels"))).toHaveLength(1);
    await button(page, "Revoke").click();
    await page.getByRole("dialog").waitFor({ state: "detached" });
    expect(texts(await ana.search("hotels"))).toEqual([]);

    await go("import");
    const file = (name: string, content: string) => ({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
    await page
      .getByLabel("Drop files here")
      .setInputFiles([
        file("chat.txt", "User: I sail a dinghy.\nAssistant: A fine boat.\n"),
        file("odd.json", '{"a":1}'),
      ]);
    await page.getByText("Stored 2 messages").waitFor();
    expect(await page.getByRole("alert").textContent()).toContain("odd.json");
    expect(texts(await ana.search("dinghy"))).toContain("I sail a dinghy.");
  });

  test("offers only what the key's role may do, and asks for a key when it has none", async () => {
    const { page, go } = await visit("reviewer");
    expect(await page.getByRole("navigation", { name: "Views" }).textContent()).not.toContain("Import");
    await go("import");
    await page.getByText("Import is not open to this key").waitFor();
    await button(page, "Sign out").click();
    await page.getByLabel("Key").fill("mv_wrong");
    await button(page, "Sign in").click();
    expect(await page.getByRole("alert").textContent()).toContain("unknown or revoked");
  });

  test("every view is accessible in light and dark, fits a narrow screen, and shows markup as text", async () => {
    const { page, go, ana } = await visit();
    const { promoted } = await ana.remember([
      said(`My parrot is called ${MARKUP}`, new Date().toISOString(), { name: MARKUP, origin: MARKUP }),
      { role: "tool", origin: `javascript:${MARKUP}`, content: `The user prefers ${MARKUP}` },
    ]);
    const withMarkup = [
      "memories",
      `memories?id=${promoted[0].id}`,
      "recall?q=What is my parrot called",
      "review",
      "sources",
      "sources?tab=ledger",
    ];
    await page.reload();
    await page.evaluate(AXE);
    for (const [colorScheme, width] of [
      ["light", 1280],
      ["dark", 360],
    ] as const) {
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize({ width, height: 800 });
      for (const view of [...withMarkup, "sources?tab=audit", "health", "import"]) {
        await go(view);
        if (withMarkup.includes(view)) await page.getByText("<b>Miso</b>").locator("visible=true").first().waitFor();
        await settled(page);
        const found = await page.evaluate(async () => ({
          violations: (await axe.run()).violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
          injected: document.querySelectorAll("main img, main b, a[href^=javascript]").length,
          overflow: document.documentElement.scrollWidth - innerWidth,
        }));
        expect(found, `${view} in ${colorScheme}`).toEqual({ violations: [], injected: 0, overflow: 0 });
      }
    }
  });
});
