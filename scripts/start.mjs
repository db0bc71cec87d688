import { buildIfStale, installIfMissing } from "./checkout.mjs";

installIfMissing();
buildIfStale();
// npm runs scripts from the package's root, but paths in the arguments are relative to where the user stands.
process.chdir(process.env.INIT_CWD ?? ".");
if (process.argv.length === 2) process.argv.push("demo");
await import("../dist/surfaces/cli/main.js");
