import { spawnSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { open, sqlitePath } from "../support/memory.ts";
import { lacks } from "../support/needs.ts";

describe.skipIf(lacks("a POSIX shell", process.platform !== "win32"))("when the file cannot grow", () => {
  test("the write fails with a remedy, and every acknowledged one is kept", async () => {
    const url = sqlitePath();
    // With the signal ignored, writing past the limit fails as it does on a full disk.
    const limited = 'trap "" XFSZ; ulimit -f 2000; exec "$@"';
    const { status, stdout, stderr } = spawnSync(
      "sh",
      ["-c", limited, "sh", process.execPath, "test/support/writer.mjs", url, "F", "100000"],
      { encoding: "utf8" },
    );
    expect(status).toBe(1);
    expect(stderr).toMatch(/MemvouchError: .*disk.*try again/);
    const acknowledged = stdout.trim().split("\n");
    expect(acknowledged.length).toBeGreaterThan(5);

    const memory = await open({ url });
    const ana = memory.scope({ subject: "ana" });
    const refs = (await ana.list({ limit: 1000 })).items.map(({ sources }) => sources[0].ref);
    expect(refs).toEqual(expect.arrayContaining(acknowledged));
    expect((await ana.remember("I keep bees.")).promoted).toHaveLength(1);
    expect((await memory.verify()).ok).toBe(true);
  });
});
