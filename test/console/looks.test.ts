import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { describe, expect, test } from "vitest";
import { said } from "../support/memory.ts";
import { lacksChromium, settled, withBrowser } from "./support.ts";

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
const MARKUP = '<img src=x onerror="document.title=1"><b>Miso</b>';

describe.skipIf(lacksChromium)("the console", () => {
  const start = withBrowser();

  test("every view is accessible in light and dark, fits a narrow screen, and shows markup as text", async () => {
    const { visit, go, ana } = await start({ sample: true, policy: { review: { agentErasures: {} } } });
    const { promoted } = await ana.remember([
      said(`My parrot is called ${MARKUP}`, new Date().toISOString(), { name: MARKUP, origin: MARKUP }),
      { role: "tool", origin: `javascript:${MARKUP}`, content: `The user prefers ${MARKUP}` },
    ]);
    const withMarkup = [
      "profile",
      "recap",
      "memories",
      `memories?id=${promoted[0].id}`,
      "recall?q=What is my parrot called",
      "review",
      "review?tab=erasures",
      "sources",
      "sources?tab=ledger",
    ];
    await ana.pin(promoted[0].id);
    await ana.forget({ memory: promoted[0].id, actor: { id: MARKUP, role: "agent" } });
    const page = await visit();
    await page.evaluate(AXE);
    for (const [colorScheme, width] of [
      ["light", 1280],
      ["dark", 360],
    ] as const) {
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize({ width, height: 800 });
      for (const view of [...withMarkup, "sources?tab=audit", "health", "import"]) {
        await go(page, view);
        if (withMarkup.includes(view)) await page.getByText("<b>Miso</b>").locator("visible=true").first().waitFor();
        await settled(page);
        const found = await page.evaluate(async () => ({
          violations: (await axe.run()).violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
          injected: document.querySelectorAll("main img, main b, a[href^=javascript]").length,
          overflow: document.documentElement.scrollWidth - innerWidth,
          overprinted: [...document.querySelectorAll(".weighing")].filter((row) => {
            const [score, labels] = [...row.querySelectorAll("summary, fieldset")].map((part) =>
              part.getBoundingClientRect(),
            );
            return score.right > labels.left && score.bottom > labels.top;
          }).length,
        }));
        expect(found, `${view} in ${colorScheme}`).toEqual({
          violations: [],
          injected: 0,
          overflow: 0,
          overprinted: 0,
        });
      }
    }
  });

  test("a problem and a warning have the same box in different colours", async () => {
    const page = await (await start()).visit();
    const [problem, warning] = await page.evaluate(() =>
      ["problem", "warning"].map((className) => {
        const shown = document.body.appendChild(Object.assign(document.createElement("p"), { className }));
        const { margin, padding, borderRadius, fontSize, color, backgroundColor } = getComputedStyle(shown);
        return { box: { margin, padding, borderRadius, fontSize }, color, backgroundColor };
      }),
    );
    expect(warning.box).toEqual({ ...problem.box, borderRadius: "8px" });
    expect(warning.color).not.toBe(problem.color);
    expect(warning.backgroundColor).not.toBe(problem.backgroundColor);
  });
});
