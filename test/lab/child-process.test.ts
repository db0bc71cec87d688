import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { systemNamed } from "../../src/lab/choose.ts";
import { childProcessSystem } from "../../src/lab/index.ts";
import { serveEmbeddings } from "../../src/lab/systems/embedding-endpoint.ts";
import { scriptedEmbedder } from "../support/models.ts";
import { lacks } from "../support/needs.ts";
import { directoryWith, oneCase, resultOf, valuesOf } from "./support.ts";

const cases = () =>
  oneCase(
    ["Zoë keeps bees 🐝\u2028on the roof", "The van is blue"],
    [{ text: "Who keeps bees?", needed: "Zoë keeps bees" }],
  );

/** A process that runs `retrieve` when asked for memories, with `reply` at hand. */
function startNode(retrieve: string, timeoutMilliseconds?: number) {
  const script = `
    let rest = "";
    process.stdin.setEncoding("utf8").on("data", (text) => {
      const lines = (rest + text).split("\\n");
      rest = lines.pop();
      for (const { id, method } of lines.map((line) => JSON.parse(line))) {
        const reply = (fields) => console.log(JSON.stringify({ id, ...fields }));
        if (method === "retrieve_memories") { ${retrieve} }
        else reply({ result: { describe: { name: "node" }, get_all_memories: ["Zoë keeps bees"] }[method] });
      }
    });`;
  return childProcessSystem({ command: [process.execPath, "-e", script], env: {}, timeoutMilliseconds });
}

test("stray output between replies is passed over", async () => {
  const system = await startNode(`console.log("loading…"); console.log("{}"); reply({ result: ["Zoë keeps bees"] });`);
  expect(await resultOf(cases(), system)).toMatchObject({ system: "node", signature: { passed: 1 } });
});

test.each([
  [
    "crashes",
    `console.error("out of bees"); process.exit(3);`,
    /node on cases failed in case 1: On retrieve_memories.*exit code 3.*\nout of bees/,
  ],
  ["reports an error", `reply({ error: "index is locked" });`, /reported "index is locked"/],
  ["sends the wrong shape", "reply({ result: [7] });", /a result that docs\/lab\.md does not allow/],
])("a process that %s stops the run with the cause", async (_, retrieve, message) => {
  await expect(resultOf(cases(), await startNode(retrieve))).rejects.toThrow(message);
});

test("a process that never replies is given up on", async () => {
  const silent = childProcessSystem({
    command: [process.execPath, "-e", "process.stdin.resume()"],
    env: {},
    timeoutMilliseconds: 50,
  });
  await expect(silent).rejects.toThrow("On describe, the process gave no reply in 0.05 s");
});

test("a program that does not exist is named", async () => {
  await expect(childProcessSystem({ command: ["no-such-program"], env: {} })).rejects.toThrow(
    /could not start.*no-such-program/,
  );
});

test("the lent embedder speaks OpenAI's format, to callers with the key", async () => {
  const endpoint = await serveEmbeddings(async (texts) => texts.map((text) => [text.length, 0.5]));
  const post = (body: string, key = endpoint.key) =>
    fetch(`${endpoint.url}/embeddings`, { method: "POST", headers: { authorization: `Bearer ${key}` }, body });
  try {
    expect((await (await post('{"input":["a","bc"]}')).json()).data).toMatchObject([
      { embedding: [1, 0.5] },
      { index: 1, embedding: [2, 0.5] },
    ]);
    const [{ embedding }] = (await (await post('{"input":"abc","encoding_format":"base64"}')).json()).data;
    expect(Buffer.from(embedding, "base64").readFloatLE(0)).toBe(3);
    expect([(await post("{")).status, (await post('{"input":"a"}', "wrong")).status]).toEqual([400, 401]);
  } finally {
    endpoint.close();
  }
});

describe.skipIf(lacks("python3", spawnSync("python3", ["--version"]).status === 0))("the Python shim", () => {
  const SYSTEM = `
import json, os, urllib.request

def embed(text):
    request = urllib.request.Request(os.environ["MEMVOUCH_LAB_EMBED_URL"] + "/embeddings", json.dumps({"input": text}).encode(),
                                     {"Authorization": "Bearer " + os.environ["MEMVOUCH_LAB_EMBED_KEY"]})
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    return json.load(direct.open(request))["data"][0]["embedding"]

class Notes:
    def __init__(self):
        self.notes = []
    def store_conversation(self, messages):
        print("storing", end="")
        self.notes += [(embed(message["content"]), message["content"]) for message in messages]
    def retrieve_memories(self, query, k):
        asked = embed(query)
        return [text for _, text in sorted(self.notes, key=lambda note: -sum(a * b for a, b in zip(asked, note[0])))][:k]
    def get_all_memories(self):
        return (text for _, text in self.notes)

class Broken(Notes):
    def retrieve_memories(self, query, k, now):
        raise KeyError(now)
`;
  const start = (name: string) =>
    systemNamed(`${join(directoryWith({ "notes.py": SYSTEM }), "notes.py")}:${name}`, {
      embedder: scriptedEmbedder(),
      env: process.env,
      python: "python3",
    });

  test("runs a class with the three functions, on the lab's embedder", async () => {
    const result = await resultOf(cases(), await start("Notes"), { k: 1 });
    expect(result).toMatchObject({ system: "Notes", cost: { modelCalls: 2, memories: 2 } });
    expect(valuesOf(result)["recall@1"]).toBe(1);
  });

  test("passes on exceptions, and a class that is not there", async () => {
    await expect(resultOf(cases(), await start("Broken"))).rejects.toThrow(/KeyError: '2025-01-08/);
    await expect(start("Absent")).rejects.toThrow(/no attribute 'Absent'/);
  });
});
