import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { expect, test } from "vitest";
import { ERROR_CODES } from "../src/index.ts";

const STAGES = ["ledger", "propose", "gate", "revise", "recall"];
const FOUNDATIONS = ["util", "vectors", "learning", "domain", "package", "text", "indexing"];
const BASE = [...FOUNDATIONS, "ports"];
const ENTRY_POINTS = ["index.ts", "adapters/models/index.ts", "formats/index.ts"];

/** What each layer may import beside itself: a folder, or one file. */
const ALLOWED: Record<string, string[]> = {
  util: [],
  vectors: [],
  learning: ["util"],
  domain: ["util", "vectors"],
  package: ["domain"],
  text: ["domain", "package"],
  indexing: ["util", "vectors", "domain", "text"],
  ports: ["util", "vectors", "domain", "indexing"],
  ...Object.fromEntries(STAGES.map((stage) => [stage, BASE])),
  adapters: BASE,
  formats: BASE,
  engine: [...BASE, ...STAGES],
  setup: [...BASE, "engine", "adapters"],
  "index.ts": [...BASE, "engine", "adapters", "setup"],
  operations: [...BASE, "engine", "formats", "workspace"],
  surfaces: [...BASE, "operations", "engine", "adapters", "formats", "lab", "workspace", "setup", "index.ts"],
  client: ["domain", "engine", "operations"],
  lab: [...BASE, ...ENTRY_POINTS],
  workspace: [...BASE, ...ENTRY_POINTS],
  integrations: [...BASE, ...ENTRY_POINTS],
};

const sources = readdirSync("src", { recursive: true, encoding: "utf8" })
  .filter((file) => file.endsWith(".ts"))
  .map((file) => ({ file: file.replaceAll("\\", "/"), code: readFileSync(`src/${file}`, "utf8") }));

const layerOf = (file: string) => file.split("/")[0];

test("imports run in one direction", () => {
  const wrong = sources.flatMap(({ file, code }) =>
    [...code.matchAll(/(?:from |import\()"(\.[^"]+\.ts)"/g)]
      .map(([, path]) => posix.join(posix.dirname(file), path))
      .filter((target) => layerOf(target) !== layerOf(file))
      .filter((target) => !ALLOWED[layerOf(file)]?.some((allowed) => allowed === target || allowed === layerOf(target)))
      .map((target) => `${file} imports ${target}`),
  );
  expect(sources.length).toBeGreaterThan(50);
  expect(wrong).toEqual([]);
});

test("only the command line prints, and only it and the model cache read the environment", () => {
  const library = sources.filter(({ file }) => layerOf(file) !== "surfaces");
  const using = (pattern: RegExp) => library.filter(({ code }) => pattern.test(code)).map(({ file }) => file);
  expect(using(/console\.\w+\(|process\.std(out|err)\.write/)).toEqual([]);
  expect(using(/process\.env/)).toEqual(["adapters/models/environment.ts"]);
});

test("every error code is documented", () => {
  const page = readFileSync("docs/errors.md", "utf8");
  expect(ERROR_CODES.filter((code) => !page.includes(`\`${code}\``))).toEqual([]);
});
