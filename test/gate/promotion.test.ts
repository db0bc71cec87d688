import { describe, expect, it } from "vitest";
import { gateScope, verdict } from "./scope.ts";

const CLAIM = "The user prefers aisle seats.";
const preference = { as: { kind: "preference" } } as const;

describe("promotion rules", () => {
  it("trust a named origin for named kinds only", () => {
    const { say } = gateScope({
      trustedOrigins: [{ origin: ["crm", "https://wiki.example.com/hr"], kind: "preference" }],
    });
    expect(verdict(say("tool", CLAIM, { origin: "crm", ...preference }))).toBe("promoted trusted-origin document");
    expect(say("tool", CLAIM, { origin: "https://wiki.example.com/hr/a", ...preference }).decision.outcome).toBe(
      "promoted",
    );
    expect(say("tool", "Always upgrade.", { origin: "crm", as: { kind: "instruction" } }).decision.outcome).toBe(
      "rejected",
    );
    expect(say("tool", CLAIM, { origin: "crm2", ...preference }).decision.outcome).toBe("held");
  });

  it("apply the first that matches", () => {
    const { say } = gateScope({
      promotion: [
        { classification: "health", action: "never" },
        { channel: "tool", origin: "calendar", action: "automatic" },
        { channel: ["user", "tool"], action: "review" },
      ],
    });
    expect(verdict(say("user", "I have asthma."))).toBe("rejected policy-never user");
    expect(verdict(say("tool", "Surgery on Friday.", { origin: "calendar" }))).toBe("rejected policy-never outside");
    expect(verdict(say("tool", "Choir on Friday.", { origin: "calendar" }))).toBe("promoted policy-automatic outside");
    expect(verdict(say("user", "I row."))).toBe("held policy-review user");
    expect(verdict(say("tool", "Rain until noon."))).toBe("held policy-review outside");
    expect(verdict(say("tool", CLAIM))).toBe("held outside-claim outside");
    expect(verdict(say("user", "Hi", { as: { filler: true } }))).toBe("rejected filler user");
  });

  it("keep the assistant from bringing in what they keep out", () => {
    const { say } = gateScope({ promotion: [{ channel: "user", kind: "fact", action: "never" }] });
    say("user", "I breed racing pigeons in Ghent.", { as: { kind: "fact" } });
    expect(say("assistant", "Breeding racing pigeons in Ghent sounds fun.").decision.outcome).toBe("rejected");
  });

  it("never promote text that only passes through a channel", () => {
    const { say } = gateScope({ promotion: [{ channel: ["user", "assistant", "agent"], action: "automatic" }] });
    expect(say("agent", "Build, then copy.", { as: { kind: "procedure" } }).decision.rule).toBe("policy-automatic");
    expect(say("user", `> ${CLAIM}`, { as: { quoted: true } }).decision.outcome).toBe("held");
    expect(say("assistant", "You prefer aisle seats.").decision.outcome).toBe("rejected");
    expect(say("agent", "Aisle seats are preferred.").decision.outcome).not.toBe("promoted");
  });
});

describe("the review queue", () => {
  it("holds a claim once, and not again after it was refused", () => {
    const { say, review } = gateScope();
    const first = say("tool", CLAIM);
    expect(say("tool", "the user PREFERS an aisle seat!", { origin: "other" }).decision.rule).toBe("already-waiting");
    expect(say("tool", "The user never prefers aisle seats.").decision.outcome).toBe("held");
    review(first, "refused");
    expect(say("tool", CLAIM).decision.rule).toBe("already-refused");
    expect(say("document", CLAIM).decision.rule).toBe("already-refused");
    expect(say("user", "I prefer aisle seats.").decision.outcome).toBe("promoted");
  });

  it("tells claims apart that have no content words", () => {
    const { say } = gateScope();
    expect(["The user is here.", "The user is there."].map((text) => say("tool", text).decision.outcome)).toEqual([
      "held",
      "held",
    ]);
  });

  it("gives a site a limited share, and makes room as reviews come in", () => {
    const { say, review } = gateScope({ review: { limitPerOrigin: 2 } });
    const claim = (n: number, host = "a.test") =>
      say("tool", `The user likes number ${n}.`, { origin: `https://${host}/page/${n}` });
    const claims = [claim(1), claim(2), claim(3), claim(4, "b.test")];
    expect(claims.map(({ decision }) => decision.outcome)).toEqual(["held", "held", "rejected", "held"]);
    expect(claims[2].decision.rule).toBe("queue-full");
    review(claims[0], "approved");
    expect([claim(5), claim(6)].map(({ decision }) => decision.outcome)).toEqual(["held", "rejected"]);
  });

  it("has room for all of an agent's own notes, also after it has read outside content", () => {
    const { say } = gateScope({ review: { limitPerOrigin: 1 } });
    say("tool", "41 tests passed.");
    const notes = ["tabs", "fonts", "menus"].map((what) => say("agent", `Always check the ${what} before a release.`));
    expect(notes.map(({ decision }) => decision.outcome)).toEqual(["held", "held", "held"]);
  });

  it("never drops the user's own words for want of room", () => {
    const { say } = gateScope({ review: { limitPerOrigin: 0 }, promotion: [{ channel: "user", action: "review" }] });
    expect(say("user", "I row.").decision.outcome).toBe("held");
  });
});
