import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { loadPolicy } from "../../src/adapters/policy-file.ts";
import { DEFAULT_POLICY, parsePolicy } from "../../src/domain/policy.ts";
import { matchesOrigin } from "../../src/domain/policy-origin.ts";

const folder = mkdtempSync(join(tmpdir(), "policy-"));
afterAll(() => rmSync(folder, { recursive: true }));

function load(content: string | Buffer) {
  const path = join(folder, "policy.yaml");
  writeFileSync(path, content);
  return loadPolicy(path);
}

describe("parsePolicy", () => {
  it("fills in the defaults", () => {
    expect(DEFAULT_POLICY).toMatchObject({
      version: "default",
      audit: { days: 90, queries: false },
      lifecycle: { activeLimit: 200_000 },
    });
  });

  it("gives plain JSON that parses to itself", () => {
    const policy = parsePolicy({ version: 3, access: [{ kind: "fact", claims: { staff: true } }] });
    expect(policy).toMatchObject({ version: "3", access: [{ kind: ["fact"], claims: { staff: ["true"] } }] });
    expect(parsePolicy(JSON.parse(JSON.stringify(policy)))).toEqual(policy);
  });

  it.each([
    [null, /the policy: /],
    [{ promotions: [] }, /promotions: is not a setting/],
    [{ promotion: [{ channel: "web", action: "never" }] }, /promotion\[0\]\.channel.*"tool"/],
    [{ promotion: [{ kind: "fact", action: "automatic" }] }, /name a channel or an origin/],
    [{ trustedOrigins: [{ origin: "crm" }] }, /trustedOrigins\[0\]\.kind/],
    [{ trustedOrigins: [{ origin: "https://*.com", kind: "fact" }] }, /only for subdomains/],
    [{ trustedOrigins: [{ origin: "crm*", kind: "fact" }] }, /only for subdomains/],
    [{ trustedOrigins: [{ origin: "https://a.test/?b", kind: "fact" }] }, /scheme, a host and a path/],
    [{ trustedOrigins: [{ origin: "https://a b", kind: "fact" }] }, /not a valid URL/],
    [{ access: [{ classification: "health" }] }, /restricts nothing/],
    [{ access: [{ claims: { team: undefined } }] }, /claims\.team/],
    [{ retention: [{ days: -1 }] }, /retention\[0\]\.days/],
    [{ version: "2", retiredVersions: [2] }, /own version/],
  ])("refuses %j", (input, message) => {
    expect(() => parsePolicy(input)).toThrow(
      expect.objectContaining({ code: "INVALID_POLICY", message: expect.stringMatching(message) }),
    );
  });
});

it.each([
  ["https://wiki.example.com/hr", "https://WIKI.example.com:443/hr/leave?x=1", true],
  ["https://wiki.example.com/hr/", "https://wiki.example.com/hr", true],
  ["https://wiki.example.com", "https://wiki.example.com/any", true],
  ["https://*.example.com", "https://a.b.example.com/", true],
  ["file:///srv/docs", "file:///srv/docs/a.md", true],
  ["https://*.example.com", "https://badexample.com/", false],
  ["https://wiki.example.com", "https://wiki.example.com.evil.test/", false],
  ["https://wiki.example.com", "https://wiki.example.com@evil.test/", false],
  ["https://wiki.example.com", "https://wiki.example.com:8443/", false],
  ["https://wiki.example.com", "http://wiki.example.com/", false],
  ["https://wiki.example.com/hr", "https://wiki.example.com/hr-uploads", false],
  ["https://wiki.example.com/hr", "https://wiki.example.com/hr/%2e%2e/uploads", false],
  ["https://wiki.example.com/hr", "https://wiki.example.com/hr/..%2fuploads", false],
  ["https://wiki.example.com", "wiki.example.com", false],
  ["crm", "crm-export", false],
  ["crm", undefined, false],
])("the origin %s matches %s: %s", (pattern, origin, expected) => {
  expect(matchesOrigin(pattern, origin)).toBe(expected);
});

describe("loadPolicy", () => {
  const YAML = "version: 1.10\nretention:\n  - kind: episode\n    days: 30\n";

  it("reads YAML and JSON however they were saved", async () => {
    const expected = parsePolicy({ version: "1.10", retention: [{ kind: "episode", days: 30 }] });
    const utf16 = Buffer.from(`\ufeff${YAML}`, "utf16le");
    const forms = [YAML, `\ufeff${YAML.replaceAll("\n", "\r\n")}`, utf16, Buffer.from(utf16).swap16()];
    for (const form of [...forms, JSON.stringify(expected, null, "\t")]) expect(await load(form)).toEqual(expected);
  });

  it("reads the manual's example", async () => {
    const manual = readFileSync(new URL("../../docs/policy.md", import.meta.url), "utf8");
    expect((await load(manual.split(/```(?:yaml)?/)[1])).trustedOrigins).toHaveLength(2);
  });

  it.each([
    [YAML.replace("episode", "episod"), /policy\.yaml:3:5: retention\[0\]\.kind/],
    [YAML.replace("days", "dayz"), /:4:5: retention\[0\]\.dayz: is not a setting/],
    [`${YAML}version: 2\n`, /:5:1: Map keys must be unique/],
    ['{\n  "version": "1",\n  "audit": { "days": "many" }\n}', /:3:14: audit\.days/],
    ["version: 1\naudit: *nowhere\n", /alias/i],
    ["", /needs a version/],
  ])("points at the fault in %j", async (text, message) => {
    await expect(load(text)).rejects.toMatchObject({ code: "INVALID_POLICY", message: expect.stringMatching(message) });
  });

  it("refuses a missing, huge or garbled file", async () => {
    await expect(loadPolicy(join(folder, "none.yaml"))).rejects.toMatchObject({ code: "UNREADABLE_FILE" });
    await expect(load("#".repeat(1_000_001))).rejects.toThrow(/over 1000000 bytes/);
    await expect(load(Buffer.from("version: é", "latin1"))).rejects.toThrow(/UTF-8/);
  });
});
