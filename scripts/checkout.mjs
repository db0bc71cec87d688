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
  // The console is built last, so a build that stopped halfway is done again.
  const built = statSync(join(root, "dist/console/index.html"), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const isNewer = (folder) =>
    readdirSync(folder, { recursive: true }).some((file) => statSync(join(folder, file)).mtimeMs > built);
  if (isNewer(join(root, "src")) || isNewer(join(root, "console"))) step(process.execPath, ["scripts/build.mjs"]);
}
