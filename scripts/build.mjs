import { chmodSync, rmSync } from "node:fs";
import { join } from "node:path";
import { installIfMissing, root, step } from "./checkout.mjs";

installIfMissing();
rmSync(join(root, "dist"), { recursive: true, force: true });
step(process.execPath, ["node_modules/typescript/bin/tsc"]);
step(process.execPath, ["scripts/vocabularies.mjs"]);
step(process.execPath, ["scripts/bundle-cli.mjs"]);
step(process.execPath, ["node_modules/vite/bin/vite.js", "build", "console"]);
chmodSync(join(root, "dist/surfaces/cli/main.js"), 0o755);
