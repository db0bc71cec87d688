import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { MAIN } from "../support/cli.ts";
import { openScope, scratchFolder, sqlitePath } from "../support/memory.ts";
import { lacks } from "../support/needs.ts";

/** A backup that stops for good just before its copy would take its name. */
const STALLED_BACKUP = `
  import fs from "node:fs/promises";
  import { syncBuiltinESMExports } from "node:module";
  fs.rename = () => new Promise(() => { console.log("copied"); setInterval(() => {}, 1000); });
  syncBuiltinESMExports();
  const { backupStore } = await import("./dist/index.js");
  await backupStore({ from: process.argv[1], to: process.argv[2] });`;

describe.skipIf(lacks("a POSIX shell", process.platform !== "win32"))("no partial file stays", () => {
  test("when a backup is killed", async () => {
    const [url, folder] = [sqlitePath(), scratchFolder()];
    await (await openScope({ url })).remember("I keep bees.");
    const child = spawn(process.execPath, ["--input-type=module", "-e", STALLED_BACKUP, url, join(folder, "copy.db")]);
    await once(child.stdout, "data");
    const during = readdirSync(folder);
    child.kill("SIGKILL");
    expect(during).toEqual([expect.stringMatching(/partial$/)]);
    await expect.poll(() => readdirSync(folder), { timeout: 60_000 }).toEqual([]);
  });

  test.each(["export", "backup"])("when %s fills the disk, which is a storage error", async (command) => {
    const [url, folder] = [sqlitePath(), scratchFolder()];
    const ana = await openScope({ url });
    const value = { text: "bees and wax ".repeat(1000) };
    for (let n = 0; n < 40; n++) await ana.notes.set({ collection: "plans", key: `k${n}`, value });
    // With the signal ignored, writing past the limit fails as it does on a full disk.
    const limited = ["-c", 'trap "" XFSZ; ulimit -f 200; exec "$@"', "sh", process.execPath, MAIN];
    const { status, stdout, stderr } = spawnSync(
      "sh",
      [...limited, command, join(folder, "out"), "--db", url, "--json"],
      {
        encoding: "utf8",
        env: { ...process.env, MEMVOUCH_EMBEDDER: "none" },
      },
    );
    expect(stdout + stderr).toContain("STORE_UNAVAILABLE");
    expect(stdout + stderr).toContain(`Cannot write ${join(folder, "out")}`);
    expect([status, readdirSync(folder)]).toEqual([1, []]);
  });
});
