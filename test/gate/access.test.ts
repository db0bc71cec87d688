import { describe, expect, it } from "vitest";
import type { Access } from "../../src/domain/access.ts";
import { type PolicyInput, parsePolicy } from "../../src/domain/policy.ts";
import { DAY } from "../../src/domain/time.ts";
import { refusal, retainedUntil } from "../../src/gate/access/access.ts";
import { gateScope, START } from "./scope.ts";

const { say } = gateScope({ version: "1" });
const allergy = say("user", "I'm allergic to walnuts.", { at: START, as: { kind: "constraint" } });
const hobby = say("user", "I keep bees.", { at: START });

function reader(policy: PolicyInput = {}, consents: Record<string, boolean> = {}, daysLater = 1) {
  const context = {
    policy: parsePolicy(policy),
    consents: new Map(Object.entries(consents)),
    now: START + daysLater * DAY,
  };
  return (memory: typeof hobby, access: Access = {}) => refusal(memory, access, context);
}

describe("refusal", () => {
  it("withholds nothing by default", () => {
    expect(reader({}, {}, 9999)(allergy)).toBeUndefined();
    expect(reader()(allergy, { actor: { role: "bot" }, intent: "constructor", purpose: "ads" })).toBeUndefined();
  });

  it("follows withdrawn consent, by purpose or classification", () => {
    const read = reader({}, { ads: false, health: false, support: true });
    expect(read(hobby, { purpose: "ads" })).toBe('consent to "ads" was withdrawn');
    expect(read(allergy, { purpose: "support" })).toBe('consent to "health" was withdrawn');
    expect(read(hobby, { purpose: "support" })).toBeUndefined();
    expect(read(hobby)).toBeUndefined();
  });

  it("keeps a message to its purposes", () => {
    const limited = say("user", "I row.", { purposes: ["support"] });
    expect(reader()(limited, { purpose: "support" })).toBeUndefined();
    for (const access of [{}, { purpose: "ads" }]) expect(reader()(limited, access)).toMatch(/only for: support/);
  });

  it("needs every condition of every rule that covers the memory", () => {
    const policy = {
      access: [
        { classification: "health", roles: ["nurse", "doctor"], claims: { ward: [3, "4"] }, intents: "triage" },
        { kind: "constraint", purposes: "care", consent: "care" },
      ],
    } satisfies PolicyInput;
    const read = reader(policy, { care: true });
    const nurse = { actor: { role: "nurse", claims: { ward: "3" } }, intent: "triage", purpose: "care" };
    expect(read(allergy, nurse)).toBeUndefined();
    expect(read(hobby)).toBeUndefined();
    expect(read(allergy)).toMatch(/roles: nurse,doctor/);
    expect(read(allergy, { ...nurse, actor: { role: "nurse" } })).toMatch(/claim "ward"/);
    expect(read(allergy, { ...nurse, intent: "chat" })).toMatch(/intents/);
    expect(read(allergy, { ...nurse, purpose: "ads" })).toMatch(/purposes/);
    expect(reader(policy)(allergy, nurse)).toBe('it needs consent to "care"');
  });

  it("ends at expiry, at the end of retention, and with a retired policy version", () => {
    const expiring = say("user", "I'm in Lund.", { expiresAt: START + DAY });
    expect([reader({}, {}, 0.5)(expiring), reader()(expiring)]).toEqual([undefined, "it has expired"]);
    const retention = [{ classification: "health", days: 30 }];
    expect(reader({ retention }, {}, 29)(allergy)).toBeUndefined();
    expect(reader({ retention }, {}, 30)(allergy)).toMatch(/retention/);
    expect(reader({ version: "2", retiredVersions: ["1"] })(hobby)).toMatch(/"1" is retired/);
  });

  it("asks for fresh memories by intent, constraints excepted", () => {
    const read = reader({ freshness: { payment: 7 } }, {}, 8);
    expect(read(hobby, { intent: "payment" })).toMatch(/too old/);
    expect([read(allergy, { intent: "payment" }), read(hobby, { intent: "chat" })]).toEqual([undefined, undefined]);
  });
});

it("retains for the shortest period, from when a message was said or stored", () => {
  const policy = parsePolicy({ retention: [{ days: 90 }, { classification: "health", days: 30 }, { days: 60 }] });
  expect([allergy, hobby].map((memory) => retainedUntil(memory, policy))).toEqual([START + 30 * DAY, START + 60 * DAY]);
  const postdated = say("user", "I sail.", { at: START + 999 * DAY, recordedAt: START });
  expect(retainedUntil(postdated, policy)).toBe(START + 60 * DAY);
  expect(retainedUntil(hobby, parsePolicy({}))).toBeUndefined();
});
