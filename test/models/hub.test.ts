import { createHash } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync, symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { beforeEach, expect, it, vi } from "vitest";
import { HubFiles } from "../../src/adapters/models/hub/hub-files.ts";
import { localEmbedder } from "../../src/adapters/models/index.ts";
import { COOL_DOWN_MS, onDemand } from "../../src/adapters/models/local/on-demand.ts";
import { requiredSettings } from "../../src/adapters/models/local/settings.ts";
import { serve } from "./server.ts";

const CONTENT = JSON.stringify({ filler: "x".repeat(3 << 20) });
const HEADERS = {
  "x-repo-commit": "c".repeat(40),
  "x-linked-etag": `"${createHash("sha256").update(CONTENT).digest("hex")}"`,
};
const whole = (_, response) => void response.writeHead(200, HEADERS).end(CONTENT);
const find = (notify?) => new HubFiles("acme/tiny", "main", notify).find("config.json");

async function hub(answer) {
  const server = await serve(answer);
  vi.stubEnv("HF_ENDPOINT", server.url);
  return server;
}

beforeEach(() => {
  const home = mkdtempSync(join(tmpdir(), "memvouch-hub-"));
  vi.stubEnv("HF_HOME", home).stubEnv("HF_HUB_CACHE", "").stubEnv("HF_HUB_OFFLINE", "").stubEnv("HF_TOKEN", "token");
  return () => {
    vi.unstubAllEnvs().useRealTimers();
    rmSync(home, { recursive: true });
  };
});

it("downloads into the standard layout, with progress, and only once", async () => {
  const { requests } = await hub(whole);
  const notices = [];
  const [path] = await Promise.all([find((notice) => notices.push(notice)), find()]);
  expect(path).toContain(join("hub", "models--acme--tiny", "snapshots", "c".repeat(40), "config.json"));
  expect(notices.at(-1)).toMatchObject({ done: CONTENT.length, total: CONTENT.length });
  requests.length = 0;
  expect(readFileSync(await find(), "utf8")).toHaveLength(CONTENT.length);
  expect(requests).toEqual([]);
});

it("shows the token to the hub alone", async () => {
  const storage = await serve(whole);
  const { requests } = await hub(
    (_, response) => void response.writeHead(302, { ...HEADERS, location: storage.url }).end(),
  );
  await find();
  expect(requests[0].headers.authorization).toBe("Bearer token");
  expect(storage.requests[0].headers.authorization).toBeUndefined();
});

it.each([
  ["interrupted", (_, response) => void response.writeHead(200, HEADERS).write("{", () => response.destroy())],
  ["altered", (_, response) => void response.writeHead(200, HEADERS).end("{}")],
  ["never answered", () => undefined],
])("keeps nothing of a download that is %s", async (_, fault) => {
  await hub(fault);
  await expect(find()).rejects.toMatchObject({ code: "MODEL_UNAVAILABLE" });
  await hub(whole);
  expect(readFileSync(await find(), "utf8")).toHaveLength(CONTENT.length);
});

it("replaces a truncated cached file", async () => {
  await hub(whole);
  truncateSync(await find(), 10);
  const files = new HubFiles("acme/tiny");
  expect(await onDemand(files, () => requiredSettings(files, "config.json"))()).toHaveProperty("filler");
});

it("checks a plain copy with the hub, and fetches it again only if it is damaged", async () => {
  const methods = [];
  await hub((request, response) => methods.push(request.method) && whole(request, response));
  const path = await find();
  const methodsWith = async (content: string) => {
    rmSync(path);
    writeFileSync(path, content);
    methods.length = 0;
    const files = new HubFiles("acme/tiny");
    const load = () => files.find("config.json").then(() => Promise.reject(new Error("an unknown operator")));
    await expect(onDemand(files, load)()).rejects.toThrow("an unknown operator");
    return [...methods];
  };
  expect(await methodsWith(CONTENT)).toEqual(["HEAD"]);
  expect(await methodsWith("{")).toEqual(["HEAD", "GET"]);
  await hub((_, response) => void response.writeHead(503).end());
  await methodsWith(CONTENT);
  expect(readFileSync(path, "utf8")).toHaveLength(CONTENT.length);
});

it("advises HF_HOME where the cache cannot be made, and the connection where the hub cannot be reached", async () => {
  await hub((_, response) => void response.destroy());
  await expect(find()).rejects.toThrow("Check the connection");
  await hub(whole);
  // Permissions would not stop root, and a link to nowhere fails as a missing home does.
  symlinkSync("nowhere/at/all", join(process.env.HF_HOME, "hub"));
  await expect(find()).rejects.toThrow("Set HF_HOME");
});

it("asks again only after a cool-down", async () => {
  const { requests } = await hub((_, response) => void response.writeHead(503).end());
  const embedder = localEmbedder();
  for (const [elapsed, asked] of [
    [0, 1],
    [0, 1],
    [COOL_DOWN_MS + 1, 2],
  ]) {
    vi.setSystemTime(Date.now() + elapsed);
    await expect(embedder.embed(["a"], "query")).rejects.toThrow("HTTP 503");
    expect(requests).toHaveLength(asked);
  }
});

it("makes no request offline", async () => {
  const { requests } = await hub(whole);
  vi.stubEnv("HF_HUB_OFFLINE", "1");
  await expect(localEmbedder().embed(["a"], "query")).rejects.toThrow("HF_HUB_OFFLINE is set");
  expect(requests).toEqual([]);
});
