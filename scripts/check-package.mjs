// Installs the package outside the checkout, from its tarball and from a git URL, and uses each as a newcomer would.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import {
  copyFileSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { checkBundles } from "./check-bundles.mjs";
import { root, step } from "./checkout.mjs";

const { exports, devDependencies } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
const NEEDS_PEERS = ["./ai-sdk", "./langgraph", "./package.json"];
const subpaths = Object.keys(exports).filter((path) => !NEEDS_PEERS.includes(path));

function install(folder, source) {
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  step("npm", ["install", source], { cwd: folder });
  const files = readdirSync(join(folder, "node_modules"), { recursive: true });
  const bytes = files.reduce((sum, file) => sum + statSync(join(folder, "node_modules", file)).size, 0);
  console.log(`${source} installs ${Math.round(bytes / 1e6)} MB.`);
}

function checkLibrary(cwd) {
  step("npm", ["install", `@types/node@${devDependencies["@types/node"]}`], { cwd });
  copyFileSync(join(root, "examples/first-memory.ts"), join(cwd, "first.ts"));
  writeFileSync(join(cwd, "all.ts"), subpaths.map((path) => `import "memvouch${path.slice(1)}";\n`).join(""));
  const flags = ["--strict", "--module", "nodenext", "--types", "node"];
  step(join(root, "node_modules/.bin/tsc"), [...flags, "first.ts", "all.ts"], { cwd });
  step(process.execPath, ["all.js"], { cwd });
  assert.match(execFileSync(process.execPath, ["first.js"], { cwd, encoding: "utf8" }), /vegetarian.*Porto/s);
}

async function checkMcp(command, cwd) {
  const client = new Client({ name: "check", version: "1" });
  await client.connect(new StdioClientTransport({ command, args: ["mcp"], cwd, env: process.env }));
  const { structuredContent } = await client.callTool({ name: "recall", arguments: { query: "Do I keep bees?" } });
  await client.close();
  assert.match(structuredContent.context, /I keep bees/);
}

async function checkConsole(command, cwd) {
  const server = spawn(command, ["serve", "--demo", "--port", "0", "--json"], { cwd, stdio: ["ignore", "pipe", 2] });
  try {
    const [line] = await once(createInterface(server.stdout), "line", { signal: AbortSignal.timeout(120_000) });
    const { url } = JSON.parse(line);
    const [, script] = /src="([^"]+\.js)"/.exec(await (await fetch(url)).text());
    assert.match((await fetch(new URL(script, url))).headers.get("content-type"), /javascript/);
  } finally {
    server.kill();
  }
}

/** A repository of the files as they stand, whether or not they are committed. */
function repositoryIn(folder) {
  const git = ["--git-dir", folder, "--work-tree", root, "-c", "user.name=check", "-c", "user.email=check@example.com"];
  step("git", ["init", "--quiet", "--bare", folder]);
  step("git", [...git, "add", "--all"]);
  step("git", [...git, "commit", "--quiet", "--no-gpg-sign", "--message", "Check"]);
  return `git+${pathToFileURL(folder)}`;
}

const work = mkdtempSync(join(tmpdir(), "memvouch-package-"));
process.on("exit", () => rmSync(work, { recursive: true, force: true }));
step("npm", ["pack", "--loglevel", "warn", "--pack-destination", work]);
const tarball = join(work, readdirSync(work)[0]);
step("npx", ["publint", "run", tarball, "--strict"]);
step("npx", ["attw", tarball, "--profile", "esm-only", "--format", "table-flipped", "--no-emoji"]);

for (const [name, source] of Object.entries({ tarball, git: repositoryIn(join(work, "memvouch.git")) })) {
  const folder = join(work, name);
  const command = join(folder, "node_modules/.bin/memvouch");
  install(folder, source);
  checkLibrary(folder);
  step(command, ["remember", "I keep bees."], { cwd: folder });
  await checkMcp(command, folder);
  await checkConsole(command, folder);
}
await checkBundles(join(work, "tarball"), join(work, "deployed"));
console.log("The library, its types, the command line, MCP and the console work from both, and so do bundles.");
