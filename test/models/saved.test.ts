// Models as sentence-transformers and ONNX's exporters save them, served by a hub on loopback.
import { readFileSync } from "node:fs";
import { expect, it, onTestFinished, vi } from "vitest";
import { localEmbedder } from "../../src/adapters/models/index.ts";
import { scratchFolder } from "../support/memory.ts";
import { serve } from "./server.ts";

const WORDS = ["[UNK]", "ask", "keep", "red", "green", "blue"];
const graph = (name: string) => readFileSync(`test/models/graphs/${name}`);
const tokenizer = {
  ...{ added_tokens: [], normalizer: null, post_processor: null, decoder: null },
  pre_tokenizer: { type: "Whitespace" },
  model: { type: "WordPiece", unk_token: "[UNK]", vocab: Object.fromEntries(WORDS.map((word, id) => [word, id])) },
};

async function hubWith(more: object) {
  const files = { "config.json": {}, "tokenizer.json": tokenizer, "onnx/model.onnx": graph("plain.onnx"), ...more };
  const { url } = await serve((request, response) => {
    const file = files[request.url.replace(/^.*\/resolve\/\w+\//, "")];
    if (typeof file === "number" || !file) return void response.writeHead(file ?? 404).end();
    return Buffer.isBuffer(file) ? void response.end(file) : file;
  });
  vi.stubEnv("HF_ENDPOINT", url).stubEnv("HF_HUB_CACHE", scratchFolder()).stubEnv("HF_HUB_OFFLINE", "");
  onTestFinished(() => void vi.unstubAllEnvs());
}

/** The words that have the greatest part in a text's vector. */
async function read(text: string, purpose: "query" | "passage" = "passage", options = {}) {
  const [vector] = await localEmbedder({ model: "acme/tiny", ...options }).embed([text], purpose);
  return WORDS.filter((_, id) => vector[id] > 0.99 * Math.max(...vector)).join(" ");
}

it.each([
  [{ pooling_mode: "cls" }, "red"],
  [{ pooling_mode: ["cls"] }, "red"],
  [{ pooling_mode_cls_token: true, pooling_mode_mean_tokens: false }, "red"],
  [{ pooling_mode: "mean", pooling_mode_cls_token: true }, "green"],
  [{ pooling_mode: "lasttoken" }, "blue"],
  [{ pooling_mode_lasttoken: true }, "blue"],
  [undefined, "green"],
])("pools as %j says", async (config, word) => {
  await hubWith({ "1_Pooling/config.json": config });
  expect(await read("red green green blue")).toBe(word);
});

it.each([{ pooling_mode: "weightedmean" }, { pooling_mode: ["cls", "mean"] }, { pooling_mode_max_tokens: true }])(
  "refuses to guess at %j",
  async (config) => {
    await hubWith({ "1_Pooling/config.json": config });
    await expect(read("red")).rejects.toThrow(/it pools by .*choose another model/);
  },
);

it("takes the sentence embedding of a graph that has one", async () => {
  await hubWith({ "onnx/model.onnx": graph("pooled.onnx") });
  expect(await read("red green green blue")).toBe("red green blue");
});

it("takes the token limit from the tokenizer when nothing else gives one", async () => {
  await hubWith({ "tokenizer_config.json": { model_max_length: 2 }, "1_Pooling/config.json": { pooling_mode: "cls" } });
  expect(await read("red green blue green")).toBe("red blue");
});

it("fetches weights that lie beside the graph, and names them if they are missing", async () => {
  await hubWith({ "onnx/model.onnx": graph("external.onnx") });
  await expect(read("red")).rejects.toThrow("has no model.onnx_data");
  await hubWith({ "onnx/model.onnx": graph("external.onnx"), "onnx/model.onnx_data": graph("model.onnx_data") });
  expect(await read("red")).toBe("red");
});

it.each(["ir-10.onnx", "opset-21.onnx"])("names the runtime's limit for %s", async (name) => {
  await hubWith({ "onnx/model.onnx": graph(name) });
  await expect(read("red")).rejects.toThrow("up to IR version 9 and opset 20. Export it again");
});

it("uses the model's own prompts, unless it is given prefixes", async () => {
  await hubWith({
    "config_sentence_transformers.json": { prompts: { query: "ask ", document: "", passage: "keep " } },
  });
  expect([await read("red", "query"), await read("red")]).toEqual(["ask red", "keep red"]);
  expect(await read("red", "query", { prefixes: {} })).toBe("red");
});

it("runs with a warning when only the prompts cannot be had", async () => {
  await hubWith({ "config_sentence_transformers.json": 503 });
  const notify = vi.fn();
  expect(await read("red", "query", { notify })).toBe("red");
  expect(notify.mock.lastCall[0].message).toContain("without any prompts");
});
