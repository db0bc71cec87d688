import { execFileSync, spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { writeAtomically } from "../../src/adapters/models/hub/atomic-write.ts";
import { ggufOf } from "./gguf.ts";
import { freePort } from "./postgres-server.ts";

/** The default is where `.ci/run` puts llama.cpp. */
const BIN = process.env.MEMVOUCH_TEST_LLAMA_BIN ?? join(tmpdir(), "memvouch-llama", "bin");
/** Hugging Face's copies of the models' own chat templates. */
const TEMPLATES = "scripts/test-clients/.venv/templates/trl/chat_templates";

export const canStartLlama = existsSync(join(BIN, "llama-server")) && existsSync(TEMPLATES);

/** A small chat model under another model's template. It says little of sense, but the server checks what it is sent. */
export async function chatServer(template: string, ...flags: string[]) {
  const full = await ggufOf("HuggingFaceTB/SmolLM2-135M-Instruct");
  const quick = `${full}.q8`;
  const quantize = async (draft) =>
    void execFileSync(join(BIN, "llama-quantize"), [full, draft, "Q8_0"], { stdio: "pipe" });
  if (!existsSync(quick)) await writeAtomically(quick, quantize);
  return start(quick, "--ctx-size", "8192", "--chat-template-file", join(TEMPLATES, `${template}.jinja`), ...flags);
}

export async function embeddingServer() {
  return start(await ggufOf("sentence-transformers/all-MiniLM-L6-v2"), "--embeddings");
}

/** Gives the base URL of a server on loopback, which stops with the test. */
async function start(model: string, ...flags: string[]) {
  const port = String(await freePort());
  const settings = ["--host", "127.0.0.1", "--port", port, "--threads", "1", "--parallel", "1", "--no-warmup"];
  const server = spawn(join(BIN, "llama-server"), ["--model", model, ...settings, ...flags], { stdio: "ignore" });
  onTestFinished(() => void server.kill("SIGKILL"));
  const url = `http://127.0.0.1:${port}/v1`;
  await vi.waitUntil(
    () =>
      fetch(`${url}/health`).then(
        ({ ok }) => ok,
        () => false,
      ),
    { timeout: 60_000, interval: 100 },
  );
  return url;
}
