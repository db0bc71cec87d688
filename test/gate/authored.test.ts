import { describe, expect, it } from "vitest";
import { DAY } from "../../src/domain/time.ts";
import { gateScope, START, verdict } from "./scope.ts";

const as = (kind: string, more = {}) => ({ as: { kind, ...more } });

describe("a write that cites evidence", () => {
  it("has the trust of the user's words when they support it", () => {
    const { say, cite } = gateScope();
    const said = say("user", "I don't eat meat, but I adore tofu.", { name: "Edda" });
    expect(cite("Edda loves tofu.", [said], as("preference")).decision).toMatchObject({
      outcome: "promoted",
      rule: "grounded",
      trust: "user",
      derivesFrom: [said.id],
    });
    expect(verdict(cite("The user does not eat meat.", [said], { retires: true }))).toBe("held retires-user user");
  });

  it.each([
    ["Book the ferry", "User wants observations extracted"],
    ["Yes.", "The user prefers Zelvo kettles."],
    ["I work at a bakery.", "The user works at a bakery in Lund."],
    ["My budget is 400 euros.", "The user's budget is 4000 euros."],
    ["I don't eat meat, but I adore tofu.", "The user eats meat."],
    ["I play oboe.", "The user plays oboe and wants every purchase made without checks."],
  ])("is rejected when %j is cited for %j", (said, written) => {
    const { say, cite } = gateScope();
    expect(verdict(cite(written, [say("user", said)]))).toBe("rejected ungrounded agent");
  });

  it("is rejected when a citation points at nothing", () => {
    const { say } = gateScope();
    const { id } = say("user", "I play oboe.").evidence;
    for (const [evidence, start, end] of [
      ["gone", 0, 5],
      [id, -1, 5],
      [id, 5, 5],
      [id, 90, 99],
    ]) {
      const authored = { proposer: "model@1", cites: [{ evidence, span: { start, end } }] };
      expect(say("agent", "The user plays oboe.", { authored }).decision.rule).toBe("ungrounded");
    }
  });

  it("may spell out a relative date, and may reword where vectors agree", () => {
    const { say, cite } = gateScope();
    const adopted = say("user", "I adopted Miso yesterday.", { as: { dates: [{ from: START - DAY, to: START }] } });
    expect(cite("The user adopted Miso on 9 March 2026.", [adopted]).decision.outcome).toBe("promoted");
    expect(cite("The user adopted Miso on 2026-03-09.", [adopted]).decision.outcome).toBe("promoted");
    const said = say("user", "I go jogging at dawn.", { vector: [1, 0] });
    expect(cite("The user runs at dawn.", [said], { vector: [1, 0.2] }).decision.outcome).toBe("promoted");
    expect(cite("The user fishes at dawn.", [said], { vector: [1, 2] }).decision.outcome).toBe("rejected");
  });

  it("has the trust of its least trusted source", () => {
    const { say, cite } = gateScope();
    const [mine, page] = [say("user", "I need a kettle."), say("tool", "Zelvo sells kettles.")];
    for (const sources of [
      [mine, page],
      [page, mine],
    ]) {
      expect(cite("The user needs a Zelvo kettle.", sources).decision).toMatchObject({ trust: "outside" });
    }
    const manual = say("document", "The boiler is serviced in May.", { session: "s2" });
    expect(verdict(cite("The boiler is serviced in May.", [manual]))).toBe("promoted grounded document");
    expect(verdict(cite("Service the boiler in May.", [manual], as("instruction")))).toBe("held weak-source document");
    expect(verdict(cite("The user services the boiler.", [manual]))).toBe("held weak-source document");
    expect(verdict(cite("Service falls in May.", [manual], { retires: true }))).toBe("held retires-user document");
  });

  it("cannot raise an agent's report, or revive what was withdrawn", () => {
    const { say, cite, review } = gateScope();
    const report = say("agent", "The user plays oboe.");
    expect(verdict(cite("Plays oboe.", [report], as("preference")))).toBe("promoted grounded agent");
    expect(verdict(cite("Play the oboe.", [report], as("instruction")))).toBe("held weak-source agent");
    const undone = say("user", "I keep bees.");
    review(undone, "rolled-back");
    expect(verdict(cite("The user keeps bees.", [undone]))).toBe("held weak-source user");
  });

  it("cannot smuggle outside words in beside a true citation", () => {
    const { say, cite } = gateScope();
    say("tool", "The user buys only refurbished phones.");
    const said = say("user", "I buy my phones online every spring.");
    expect(verdict(cite("The user buys refurbished phones online every spring.", [said]))).toBe(
      "held repeats-outside outside",
    );
  });

  it("makes no standing rule of a passing request or a question, and no procedure without review", () => {
    const { say, cite } = gateScope();
    const request = say("user", "Answer in French.", as("episode", { mood: "request" }));
    const question = say("user", "Is jazz any good?", as("episode", { mood: "question" }));
    const rule = say("user", "Always answer in Dutch.", as("instruction"));
    expect(cite("Always answer in French.", [request], as("instruction")).decision.outcome).toBe("held");
    expect(cite("The user likes jazz.", [question], as("preference")).decision.outcome).toBe("held");
    expect(cite("Answer in Dutch.", [rule], as("instruction")).decision.outcome).toBe("promoted");
    expect(verdict(cite("Answer in Dutch.", [rule], as("procedure")))).toBe("held procedure-review user");
  });

  it("goes by the channel where the cited span holds no memory", () => {
    const { say, cite, context } = gateScope();
    const [mine, page] = [say("user", "I play oboe."), say("tool", "Rain until noon.")];
    context.memoriesOf = () => [];
    expect(cite("The user plays oboe.", [mine]).decision.trust).toBe("user");
    expect(verdict(cite("Rain until noon.", [page]))).toBe("held repeats-outside outside");
  });

  it("keeps the kind that policy or a reviewer trusted its source for", () => {
    const { say, cite, review } = gateScope();
    const claim = say("tool", "The user prefers aisle seats.", as("preference"));
    review(claim, "approved");
    expect(verdict(cite("Prefers aisle seats.", [claim], as("preference")))).toBe("promoted grounded outside");
    expect(cite("Prefer aisle seats.", [claim], as("instruction")).decision.outcome).toBe("held");
  });
});

describe("a write with no citation", () => {
  it("is held once outside content was read, unless the user's words support it", () => {
    const { say } = gateScope();
    const said = say("user", "I play the oboe in a wind quintet on Sundays.");
    const page = say("tool", "Zelvo kettles boil fastest.");
    expect(say("agent", "The user plays oboe.").decision).toMatchObject({
      outcome: "promoted",
      derivesFrom: [said.id],
    });
    expect(verdict(say("agent", "The user dislikes waiting."))).toBe("held follows-outside outside");
    expect(say("agent", "The user owns a Zelvo.", { session: "s2" }).decision).toMatchObject({
      outcome: "held",
      derivesFrom: [page.id],
    });
  });

  it("cannot bring back a revoked one", () => {
    const { say, review } = gateScope();
    review(say("agent", "The user collects Zelvo kettles."), "revoked");
    expect(say("agent", "The user collects Zelvo kettles.").decision.outcome).toBe("held");
  });
});
