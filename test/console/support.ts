import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium, type Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { Sample } from "../../src/surfaces/cli/sample.ts";
import { lacks } from "../support/needs.ts";
import { serve } from "../support/server.ts";

const executablePath =
  process.env.MEMVOUCH_TEST_CHROMIUM ??
  (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)))
    .find(existsSync);

export const lacksChromium = lacks("Chromium", executablePath);

export const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name, exact: true });
export const region = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
export const settled = (page: Page) =>
  page.waitForFunction(
    () => document.querySelector("h1, .empty") && !document.querySelector(".loading, [aria-busy=true]"),
  );
/** Waits until a button will act, as it does once what it acts on has been on screen for a moment. */
export const armed = (page: Page, name: string) =>
  button(page, name).and(page.locator("[aria-disabled=false]")).waitFor();

/** Starts one browser for the tests of a `describe`, and gives the function that starts a server for one test. */
export function withBrowser() {
  let browser: Browser;
  beforeAll(async () => {
    browser = await chromium.launch({
      executablePath,
      args: ["--disable-background-networking", "--disable-component-update"],
    });
  });
  afterAll(() => browser?.close());

  return async ({ sample: playsSample = false, ...options } = {}) => {
    const sample = new Sample();
    const server = await serve({}, { clock: sample.clock, ...options });
    if (playsSample) await sample.play(server.memory, "acme");

    /** A signed-in tab, far from UTC. It fails the test on a script error, a breach of the policy or an outside request. */
    async function visit(view?: string, { role = "admin", name = "sam", ...device } = {}) {
      const page = await browser.newPage({ locale: "en-US", timezoneId: "Pacific/Kiritimati", ...device });
      page.setDefaultTimeout(60_000);
      const faults: string[] = [];
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("console", (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
      page.on("request", (request) => request.url().startsWith(server.url) || faults.push(request.url()));
      onTestFinished(async () => {
        await page.close();
        expect(faults).toEqual([]);
      });
      await page.goto(`${server.url}/#key=${await server.keyFor(role, { name })}`);
      await settled(page);
      if (view) await go(page, view);
      return page;
    }
    async function go(page: Page, view: string) {
      await page.goto(`${server.url}/#/${view}${view.includes("?") ? "&" : "?"}subject=ana`);
      await page
        .locator(`.sidebar [aria-current][href^="#/${view.split("?")[0]}"], .empty`)
        .first()
        .waitFor();
      await settled(page);
    }
    const scope = (subject: string) => server.memory.scope({ tenant: "acme", subject });
    return { ...server, visit, go, scope, ana: scope("ana") };
  };
}
