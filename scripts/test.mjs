import { buildIfStale, installIfMissing, step } from "./checkout.mjs";

installIfMissing();
// The command-line tests run the built program, as a user does.
buildIfStale();
step(process.execPath, ["node_modules/vitest/vitest.mjs", "run", ...process.argv.slice(2)], { stdio: "inherit" });
