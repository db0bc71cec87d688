import { existsSync } from "node:fs";
import { join } from "node:path";
import { buildIfStale, installIfMissing, root, step } from "./checkout.mjs";

installIfMissing();
buildIfStale();
const bench = join(root, "bench");
if (!existsSync(join(bench, "node_modules"))) step("npm", ["ci"], { cwd: bench, shell: process.platform === "win32" });
step(process.execPath, ["bench/speed/main.mjs", ...process.argv.slice(2)], { stdio: "inherit" });
