// Runs every example against the built package, and fails if one does.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { buildIfStale, installIfMissing, root, step } from "./checkout.mjs";

installIfMissing();
buildIfStale();
for (const name of readdirSync(join(root, "examples")).filter((file) => file.endsWith(".ts"))) {
  console.error(`\n== examples/${name}`);
  step(process.execPath, ["--import", "tsx", join("examples", name)]);
}
