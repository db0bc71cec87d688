import { execFile } from "node:child_process";
import { resolve } from "node:path";

export const MAIN = resolve("dist/surfaces/cli/main.js");

/** Runs the built command line in a folder, with keywords alone unless `env` says otherwise. */
export function cliIn(cwd: string, env: Record<string, string | undefined> = {}) {
  return (args: string[], input: string | Buffer = "") =>
    new Promise<{ code: number | null; out: string; err: string }>((done) => {
      const options = { cwd, env: { ...process.env, MEMVOUCH_EMBEDDER: "none", ...env }, maxBuffer: 2 ** 28 };
      const child = execFile(process.execPath, [MAIN, ...args], options, (_, out, err) =>
        done({ code: child.exitCode, out, err }),
      );
      child.stdin?.on("error", () => {}).end(input);
    });
}
