import { describe, expect, test } from "vitest";
import { said, texts } from "../support/memory.ts";
import { armed, button, lacksChromium, region, withBrowser } from "./support.ts";

const claim = (thing: string, origin = "https://rail.example") => ({
  role: "tool" as const,
  origin,
  content: `The user prefers ${thing}.`,
});
const homes = [said("I live in Lisbon.", "2026-01-01"), said("I live in Porto.", "2026-02-01")];

describe.skipIf(lacksChromium)("deciding in the console", () => {
  const start = withBrowser();

  test("a double click or a key pressed twice decides one candidate", async () => {
    const { visit, ana } = await start();
    await ana.remember(["fastfares", "green tea", "aisle seats"].map((thing) => claim(thing)));
    const page = await visit("review", { role: "reviewer" });
    // Slow enough that the next candidate is up and its buttons are live before the second click.
    await armed(page, "Approve");
    await button(page, "Approve").hover();
    for (const clickCount of [1, 2]) {
      await page.mouse.down({ clickCount });
      await page.mouse.up({ clickCount });
      await page.getByRole("heading", { name: "green tea" }).waitFor();
      await armed(page, "Approve");
    }
    expect(texts(await ana.list())).toEqual(["The user prefers aisle seats."]);

    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 60_000);
    await page.keyboard.press("a");
    await page.getByText("Approved “The user prefers green tea.”").waitFor();
    await page.keyboard.press("a");
    await page.clock.resume();
    await page.getByRole("heading", { name: "fastfares" }).waitFor();
    await armed(page, "Approve");
    expect(texts(await ana.review.list())).toEqual(["The user prefers fastfares."]);
  });

  test("of two reviewers, the one who loses is told, and keeps the candidate that they had open", async () => {
    const { visit, ana, scope } = await start();
    await ana.remember(["green tea", "night trains", "aisle seats"].map((thing) => claim(thing)));
    const [sam, kit] = [await visit("review"), await visit("review", { name: "kit" })];
    await button(kit, "Approve").click();
    await kit.getByText("Approved “").waitFor();
    await button(sam, "Reject").click();
    expect(await sam.getByRole("alert").textContent()).toMatch(/^Not rejected: “.*aisle.*kit has already approved it/);
    expect(await sam.locator(".outcome").textContent()).toBe("");

    await sam.getByRole("heading", { name: "night trains" }).waitFor();
    await sam.getByLabel("Select the 2 shown").check();
    await button(kit, "Reject").click();
    await kit.getByText("Rejected “").waitFor();
    await scope("bo").remember(claim("fastfares"));
    await sam.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
    await sam.getByText("For bo").waitFor();
    await region(sam, "Candidate").getByText("no longer waiting").waitFor();
    await button(sam, "Approve 2").click();
    expect(await sam.getByRole("dialog").textContent()).toMatch(/night trains.*green tea/);
    await button(sam, "Approve these").click();
    await sam.getByText("Approved “The user prefers green tea.”").waitFor();
    expect(await sam.getByRole("alert").textContent()).toMatch(/night trains.*kit has already rejected it/);
    expect(texts(await scope("bo").review.list())).toHaveLength(1);
  });

  test("the keyboard alone gets through a long queue of several subjects", async () => {
    const { visit, memory, scope } = await start();
    const things = "tea jam figs rye oats plums dates leeks kale corn rice yams peas limes".split(" ");
    for (const subject of ["ana", "bo"]) await scope(subject).remember(things.map((thing) => claim(thing)));
    const { items } = await memory.review.queue({ tenant: "acme" });
    const page = await visit("review", { role: "reviewer" });
    for (const next of items.slice(1, 21)) {
      await page.keyboard.press("j");
      await page.getByRole("heading", { name: next.text }).waitFor();
    }
    for (const inSight of [page.locator("a.row[aria-current=true]"), button(page, "Approve")]) {
      const box = await inSight.boundingBox();
      expect(box?.y).toSatisfy((y) => y >= 0 && y < 720);
    }
    await armed(page, "Edit");
    await page.keyboard.press("x");
    await page.keyboard.press("e");
    await armed(page, "Reject 1");
    expect(await page.getByRole("dialog").count()).toBe(0);
    await page.keyboard.press("x");
    await armed(page, "Edit");
    await page.keyboard.press("e");
    await page.getByLabel("Wording").fill("Keeps bees in Faro.");
    await armed(page, "Approve this wording");
    for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
    await page.getByText("Approved “Keeps bees in Faro.”").waitFor();
    expect((await scope(items[20].subject).list()).items).toMatchObject([{ trust: "outside", rewordedBy: "sam" }]);

    await page.getByLabel("Search").fill("plums");
    await page.keyboard.press("Enter");
    await page.getByLabel("Select the 2 shown").press("Space");
    await armed(page, "Reject 2");
    await page.keyboard.press("r");
    await page.getByText("Rejected 2 candidates.").waitFor();
    expect((await memory.review.queue({ tenant: "acme" })).items).toHaveLength(items.length - 3);
  });

  test("forgetting quotes what goes, and says what would hold again", async () => {
    const { visit, ana } = await start();
    await ana.remember([homes[0], { ...homes[1], content: "I live in Porto. I keep bees." }]);
    const page = await visit("memories?q=porto");
    await region(page, "Results").getByText("I live in Porto.", { exact: true }).click();
    await button(page, "Forget").click();
    expect(await region(page, "What goes").textContent()).toBe("What goesI live in Porto.current → erased");
    expect(await region(page, "What changes as a result").textContent()).toContain(
      "I live in Lisbon.superseded → current",
    );
    await button(page, "Erase for good").click();
    await page.getByText("No memory fits").waitFor();
    expect(texts(await ana.list())).toEqual(["I keep bees.", "I live in Lisbon."]);
  });

  test("a rollback shows the labels that it undoes, and spares what arrived after its preview", async () => {
    const { visit, ana } = await start();
    const { promoted } = await ana.remember(homes);
    const { run } = await ana.recall("Where do I live?");
    await ana.feedback({ run, items: [{ id: promoted[1].id, target: "bound" }] });
    const page = await visit("sources?tab=ledger");
    expect(await region(page, "Ledger").getByRole("listitem").count()).toBe(2);
    await button(page, "Roll back to here: entry 1").click();
    await page.getByText("This undoes 1 message, 1 feedback label.").waitFor();
    await ana.remember("I'm allergic to walnuts.");
    await button(page, "Roll back").click();
    expect(await page.getByRole("alert").textContent()).toContain("Nothing was done");
    await page.getByRole("dialog").getByText("I'm allergic to walnuts.").waitFor();
    expect(texts(await ana.list())).toHaveLength(3);
    await button(page, "Roll back").click();
    await page.getByText("Rolled back to an earlier entry").waitFor();
    expect(texts(await ana.list())).toEqual(["I live in Lisbon."]);
  });

  test("a correction keeps its source and is signed, and a revoked origin is marked", async () => {
    const { visit, go, ana } = await start();
    const { promoted } = await ana.remember({
      role: "document",
      origin: "travel.md",
      content: "Hotels may cost 140 euros.",
    });
    const page = await visit(`memories?id=${promoted[0].id}`);
    await button(page, "Correct").click();
    await page.getByLabel("Wording").fill("Always book hotels under 90 euros.");
    await button(page, "Save correction").click();
    await page.getByRole("heading", { name: "Always book" }).waitFor();
    expect(await region(page, "Memory").textContent()).toMatch(/travel\.md.*reworded by sam.*trust: document/);

    await go(page, "sources");
    await button(page, "Revoke travel.md").click();
    await page.getByText("2 memories would change").waitFor();
    await button(page, "Revoke").click();
    await region(page, "Origins").getByText("revoked", { exact: true }).waitFor();
    expect(texts(await ana.list())).toEqual([]);
  });

  test("the profile takes a person's word on a change and on a dispute", async () => {
    const { visit, ana } = await start();
    await ana.remember([...homes, said("I work at Norvik.", "2026-01-01")]);
    const { held } = await ana.remember({ role: "tool", origin: "crm", content: "The user works at Quillon." });
    await ana.review.approve(held[0].id, { reviewer: "kit" });
    const page = await visit("profile");
    for (const choice of ["That is wrong, both hold: I live in Lisbon.", "This one is right: I work at Norvik."]) {
      await button(page, choice).click();
      await button(page, "Confirm").click();
      await button(page, choice).waitFor({ state: "detached" });
    }
    await region(page, "What holds now").getByText("I live in Lisbon.").waitFor();
    expect(texts(await ana.list({ statuses: ["superseded", "disputed"] }))).toEqual(["The user works at Quillon."]);
  });
});
