import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { outcomeOf } from "./support.ts";

// Each line of pairs/OUTCOME.txt is "earlier => later". The pairs are model-written and model-labelled.
describe.each(["superseded", "disputed", "current", "repeated"])("an earlier statement that ends up %s", (outcome) => {
  const lines = readFileSync(new URL(`pairs/${outcome}.txt`, import.meta.url), "utf8")
    .trim()
    .split("\n");

  it.each(lines)("%s", (line) => {
    const [earlier = "", later = ""] = line.split(" => ");
    expect([outcomeOf(earlier, later), outcomeOf(earlier, later, "reversed")]).toEqual([outcome, outcome]);
  });
});
