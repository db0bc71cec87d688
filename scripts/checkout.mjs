// What `npm start` and `npm test` need in order to work as the first command in a fresh clone.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

/** Runs a set-up step with its output on standard error, so that standard output stays the program's own. */
export function step(command, args, options = {}) {
  const { status } = spawnSync(command, args, { cwd: root, stdio: ["ignore", 2, 2], ...options });
  if (status !== 0) process.exit(status ?? 1);
}

export function installIfMissing() {
  const { dependencies, devDependencies } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  const names = Object.keys({ ...dependencies, ...devDependencies });
  if (names.every((name) => existsSync(join(root, "node_modules", name, "package.json")))) return;
  console.error("Installing dependencies…");
  step("npm", ["ci", "--include=dev", "--ignore-scripts"], { shell: process.platform === "win32" });
}

export function buildIfStale() {
  const built = statSync(join(root, "dist/index.js"), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const sources = readdirSync(join(root, "src"), { recursive: true });
  if (sources.some((file) => statSync(join(root, "src", file)).mtimeMs > built)) {
    step(process.execPath, ["scripts/build.mjs"]);
  }
}
