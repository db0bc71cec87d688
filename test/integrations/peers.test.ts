import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";

const { peerDependencies, peerDependenciesMeta } = JSON.parse(readFileSync("package.json", "utf8"));

/** Imports the built entry points in a process where the frameworks are as good as not installed. */
function importWithoutFrameworks(...entryPoints: string[]) {
  const hook = `export function resolve(name, context, next) {
    if (/^(ai$|@ai-sdk|@langchain|@modelcontextprotocol)/.test(name)) throw new Error("loaded " + name);
    return next(name, context);
  }`;
  const script = `(await import("node:module")).register(${JSON.stringify(`data:text/javascript,${encodeURIComponent(hook)}`)});
    for (const name of ${JSON.stringify(entryPoints)}) await import(name);`;
  execFileSync(process.execPath, ["--input-type=module", "--eval", script], { stdio: "pipe" });
}

test("the frameworks are optional peers, and the core loads none of them", () => {
  expect(Object.keys(peerDependencies).filter((name) => !peerDependenciesMeta[name]?.optional)).toEqual([]);
  importWithoutFrameworks(
    "memvouch",
    "memvouch/client",
    "memvouch/models",
    "memvouch/ai-sdk",
    "./dist/surfaces/cli/program.js",
  );
  expect(() => importWithoutFrameworks("memvouch/langgraph")).toThrow("loaded @langchain/langgraph-checkpoint");
});
