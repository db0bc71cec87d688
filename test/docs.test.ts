import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { lacksEmbedder } from "./support/models.ts";

describe.skipIf(await lacksEmbedder())("the README", () => {
  test("shows the first example, with what it really prints", () => {
    const readme = readFileSync("README.md", "utf8");
    const output = execFileSync(process.execPath, ["--import", "tsx", "examples/first-memory.ts"], {
      encoding: "utf8",
    });
    expect(readme).toContain(readFileSync("examples/first-memory.ts", "utf8"));
    expect(readme).toContain(`\`\`\`text\n${output}\`\`\``);
  });
});

test("every link in the docs leads to a file", () => {
  const pages = [
    "README.md",
    ...readdirSync("docs")
      .filter((name) => name.endsWith(".md"))
      .map((name) => join("docs", name)),
  ];
  const broken = pages.flatMap((page) =>
    [...readFileSync(page, "utf8").matchAll(/\]\((?!https?:|#)([^)#]+)/g)]
      .filter(([, path]) => !existsSync(join(dirname(page), path)))
      .map(([, path]) => `${page}: ${path}`),
  );
  expect(broken).toEqual([]);
});
