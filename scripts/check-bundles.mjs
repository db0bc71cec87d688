// Builds an app as docs/bundling.md says, with Next.js and with esbuild. A part of check-package.mjs.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { root, step } from "./checkout.mjs";

const TOOLS = ["next@16.5.3", "react@19", "react-dom@19", "esbuild@0.28"];
const PAGE = readFileSync(join(root, "docs/bundling.md"), "utf8");

/** Needs vectors, the revision model, a written date and the thread of deferred writes. */
const APP = `import { openMemory } from "memvouch";
export async function run(url) {
  const warnings = [];
  const notify = (notice) => notice.type === "warning" && warnings.push(notice.message);
  const memory = await openMemory({ url, deferred: true, notify });
  const ana = memory.scope({ subject: "ana" });
  await ana.remember(["I adopted a puppy on the 5th of March.", "I'm married."].map((content) => ({ role: "user", content })), { wait: true });
  await ana.remember("The divorce was finalised today.");
  while ((await ana.list()).items.length < 3 && warnings.length === 0) await new Promise((done) => setTimeout(done, 100));
  const { context } = await ana.recall("Do I have a dog?");
  const { items } = await ana.search("married");
  await memory.close();
  return { warnings, context, married: items.find(({ text }) => text === "I'm married.")?.status };
}`;

function checkOutcome({ warnings, context, married }) {
  assert.deepEqual({ warnings, married }, { warnings: [], married: "superseded" });
  assert.match(context, /puppy/);
}

function checkEsbuild(cwd) {
  writeFileSync(join(cwd, "app.js"), `${APP}\nrun("esbuild.db").then((out) => console.log(JSON.stringify(out)));`);
  step("npx", /^esbuild .*/m.exec(PAGE)[0].split(" "), { cwd });
  checkOutcome(JSON.parse(execFileSync(process.execPath, ["out/app.mjs"], { cwd, timeout: 300_000 })));
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function checkNext(cwd, deployed) {
  mkdirSync(join(cwd, "app"), { recursive: true });
  writeFileSync(join(cwd, "next.config.mjs"), /```ts\n(.*?)```/s.exec(PAGE)[1]);
  writeFileSync(join(cwd, "run.js"), APP);
  const route = 'import { run } from "../run.js";\nexport const GET = async () => Response.json(await run("next.db"));';
  writeFileSync(join(cwd, "app/route.js"), route);
  const env = { ...process.env, NEXT_TELEMETRY_DISABLED: "1", HOSTNAME: "127.0.0.1", PORT: await freePort() };
  step("npx", ["next", "build"], { cwd, env });
  // Moved, so that nothing can be found in the node_modules that it was built from.
  renameSync(join(cwd, ".next/standalone"), deployed);
  const assetsIn = (folder) => readdirSync(join(folder, "node_modules/memvouch/assets"), { recursive: true }).sort();
  assert.deepEqual(assetsIn(deployed), assetsIn(cwd));
  const server = spawn(process.execPath, ["server.js"], { cwd: deployed, env, stdio: ["ignore", "pipe", 2] });
  try {
    for await (const line of createInterface(server.stdout)) if (line.includes("Ready")) break;
    checkOutcome(await (await fetch(`http://127.0.0.1:${env.PORT}`)).json());
  } finally {
    server.kill();
  }
}

/** `cwd` is a folder in which memvouch is installed. */
export async function checkBundles(cwd, deployed) {
  step("npm", ["install", "--no-audit", "--no-fund", ...TOOLS], { cwd });
  checkEsbuild(cwd);
  await checkNext(cwd, deployed);
}
