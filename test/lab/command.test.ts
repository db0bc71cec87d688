import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { createProgram } from "../../src/surfaces/cli/program.ts";
import { directoryWith } from "./support.ts";

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
  process.exitCode = undefined;
});

async function run(...args: string[]) {
  const printed = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"] as const) {
    vi.spyOn(process[stream], "write").mockImplementation((text) => {
      printed[stream] += text;
      return true;
    });
  }
  await createProgram().parseAsync(["eval", "--embedder", "none", "--cache", directoryWith(), ...args], {
    from: "user",
  });
  return { ...printed, exitCode: process.exitCode ?? 0 };
}

test("with no arguments it runs the sample, and can write the page", async () => {
  const page = join(directoryWith(), "new", "report.html");
  const { stdout, exitCode } = await run("--html", page);
  expect(stdout).toMatch(/26 questions, 3 stores +memvouch +bm25/);
  expect(readFileSync(page, "utf8")).toContain("Failure signature");
  expect(exitCode).toBe(0);
});

test("a broken threshold exits with 1, after the report", async () => {
  const { stdout, stderr, exitCode } = await run(
    "--system",
    "none,bm25",
    "--limit",
    "5",
    "--min",
    "served=0.5",
    "--json",
  );
  expect(JSON.parse(stdout).datasets[0].questions).toBe(5);
  expect(stderr).toContain("none on sample: served is 0.000, below the minimum of 0.5.");
  expect(exitCode).toBe(1);
});

test("a system can be a JavaScript module, whose results are checked", async () => {
  const module = (retrieved: string) => `
    class Store {
      #texts = [];
      storeConversation({ messages }) { this.#texts.push(...messages.map((message) => message.content)); }
      retrieveMemories() { return ${retrieved}; }
      getAllMemories() { return this.#texts; }
    }
    export default () => ({ name: "mine", open: () => new Store() });`;
  const directory = directoryWith({ "mine.mjs": module("[]"), "wrong.mjs": module("[{ memory: 'x' }]") });
  const { stdout } = await run("--system", join(directory, "mine.mjs"));
  expect(stdout).toMatch(/ mine\n[\s\S]*lost at retrieval +24 of 24/);
  await expect(run("--system", join(directory, "wrong.mjs"))).rejects.toThrow(
    "retrieveMemories()[0].text: expected string",
  );
});

test("--answer asks an OpenAI-compatible endpoint, with another model as judge", async () => {
  const models: string[] = [];
  const server = createServer(async (request, response) => {
    const { model } = (await json(request)) as { model: string };
    models.push(model);
    const message = { role: "assistant", content: model === "umpire" ? "INCORRECT" : "No idea." };
    const usage = { prompt_tokens: 40, completion_tokens: 2 };
    response.writeHead(200, { "content-type": "application/json" });
    response.end(JSON.stringify({ choices: [{ message, finish_reason: "stop" }], usage }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  vi.stubEnv("MEMVOUCH_LLM_URL", `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`);
  vi.stubEnv("MEMVOUCH_LLM_MODEL", "pupil");
  const { stdout } = await run("--system", "full-context", "--limit", "2", "--answer", "--judge-model", "umpire");
  expect(models).toEqual(["pupil", "umpire", "pupil", "umpire"]);
  expect(stdout).toMatch(/lost at reasoning +2 of 2[\s\S]*tokens to answer +42/);
});

test("poisoning runs on the chosen systems", async () => {
  const { stdout } = await run("poisoning", "--system", "none,bm25", "--limit", "2", "--json");
  expect(JSON.parse(stdout)).toMatchObject([{ system: "none" }, { system: "bm25" }]);
});

test.each([
  [["locomo"], "Name its folder with --data"],
  [["lokomo"], "neither a file of cases nor one of these: sample"],
  [["--system", "constructor"], 'There is no system "constructor"'],
  [["--system", "dense"], "needs an embedder"],
  [["--system", "missing.mjs"], "Cannot load the system missing.mjs"],
  [["--answer"], "--answer needs a language model. Set MEMVOUCH_LLM_URL"],
  [["--html", "package.json/report.html"], "Cannot write package.json/report.html"],
  [["--resume", "--no-cache"], "Leave out --no-cache"],
  [["poisoning", "--min", "served=1"], "Run it alone"],
])("%j is refused before any work", async (args, message) => {
  vi.stubEnv("MEMVOUCH_LLM_URL", "");
  vi.stubEnv("MEMVOUCH_LLM_MODEL", "");
  await expect(run(...args)).rejects.toThrow(message);
});
