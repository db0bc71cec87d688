// The guides' examples, as a reader runs them: real processes, a real server and the real models.
import { execFile, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { describe, expect, onTestFinished, test } from "vitest";
import { MAIN } from "./support/cli.ts";
import { sqlitePath } from "./support/memory.ts";
import { lacksEmbedder } from "./support/models.ts";
import { lacks } from "./support/needs.ts";

async function run(example: string, env = {}) {
  const [command, ...flags] = example.endsWith(".py") ? ["python3"] : [process.execPath, "--import", "tsx"];
  const options = { env: { ...process.env, ...env } };
  return (await promisify(execFile)(command, [...flags, `examples/guides/${example}`], options)).stdout;
}

test.each(["assistant", "support-bot"])("the guide %s shows its example as it is", (name) => {
  expect(readFileSync(`docs/${name}.md`, "utf8")).toContain(readFileSync(`examples/guides/${name}.ts`, "utf8"));
});

describe.skipIf(await lacksEmbedder())("the guide for", () => {
  test("a personal assistant", async () => {
    const output = await run("assistant.ts");
    for (const part of ["allergic to walnuts", "in grams", "555 0142"]) expect(output).toContain(part);
    expect(output).not.toContain("invoices");
  });

  test("a coding agent", async () => {
    const output = await run("coding-agent.ts");
    const [, start, prompt, elsewhere] = output.split(/^# /m);
    expect(start).toMatch(/never npm.*British English/s);
    expect(prompt).toContain("never npm");
    expect(elsewhere).toContain("British English");
    expect(elsewhere).not.toContain("pnpm");
    expect(output).not.toContain("Quillfeather");
  });

  test.skipIf(lacks("python3", spawnSync("python3", ["--version"]).status === 0))(
    "a support bot, in TypeScript and in Python",
    async () => {
      const args = [MAIN, "serve", "--policy", "support", "--db", sqlitePath(), "--port", "0", "--json"];
      const server = spawn(process.execPath, args, { stdio: ["ignore", "pipe", "ignore"] });
      onTestFinished(async () => {
        if (server.kill()) await once(server, "exit");
      });
      const { url, key } = JSON.parse((await once(createInterface(server.stdout), "line"))[0]);
      for (const example of ["support-bot.ts", "support_bot.py"]) {
        const [own, shared] = (await run(example, { MEMVOUCH_URL: url, MEMVOUCH_KEY: key })).split("Shared knowledge");
        expect(own).toContain("the assistant said: “We will refund the lamp in full");
        expect(own).toContain('"returned"');
        expect(own).not.toContain('"delivered"');
        expect(shared).toContain("five working days");
      }
    },
  );
});
