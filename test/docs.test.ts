import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { lacksEmbedder } from "./support/models.ts";

const PAGES = ["README.md", ...readdirSync("docs").flatMap((name) => (name.endsWith(".md") ? join("docs", name) : []))];

/** What the docs' examples take as given. */
const GIVEN = `
  declare const memory: import("memvouch").MemoryStore, ana: import("memvouch").ScopedMemory, scope: typeof ana;
  declare const llm: import("memvouch").LanguageModel, objects: typeof import("memvouch/workspace").objects;
  declare const task: string, approach: string, chatId: string, key: string, caption: string, request: string, reply: string;
  declare const data: Uint8Array, anotherPhoto: Uint8Array;
  declare const yourModel: Parameters<typeof import("ai").wrapLanguageModel>[0]["model"], messages: import("ai").ModelMessage[];
  declare const builder: import("@langchain/langgraph").StateGraph<typeof import("@langchain/langgraph").MessagesAnnotation>;
  declare const MemoryClient: new (options: { host: string; apiKey: string }) => unknown;
`;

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
  const broken = PAGES.flatMap((page) =>
    [...readFileSync(page, "utf8").matchAll(/\]\((?!https?:|#)([^)#]+)/g)]
      .filter(([, path]) => !existsSync(join(dirname(page), path)))
      .map(([, path]) => `${page}: ${path}`),
  );
  expect(broken).toEqual([]);
});

test("every example in the docs compiles against the built package", () => {
  // Inside the package, where "memvouch" names it.
  const folder = ".work/doc-examples";
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  for (const page of PAGES) {
    for (const [index, [, code]] of [...readFileSync(page, "utf8").matchAll(/^```ts\n(.*?)^```/gms)].entries()) {
      writeFileSync(join(folder, `${basename(page)}-${index + 1}.ts`), `${code}export {};`);
    }
  }
  expect(readdirSync(folder).length).toBeGreaterThan(15);
  const compilerOptions = { module: "NodeNext", strict: true, types: ["node"], skipLibCheck: true, noEmit: true };
  writeFileSync(join(folder, "given.d.ts"), GIVEN);
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify({ compilerOptions }));
  const tsc = spawnSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", folder], { encoding: "utf8" });
  expect(tsc).toMatchObject({ stdout: "", status: 0 });
});
