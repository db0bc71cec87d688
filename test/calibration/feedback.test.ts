import { expect, test } from "vitest";
import { biasOf, type Label, refitStrictness, rewardsOf } from "../../src/recall/calibrate/feedback.ts";

const many = (count: number, label: Omit<Label, "run">, name = "r") =>
  Array.from({ length: count }, (_, n): Label => ({ ...label, run: `${name}${n}` }));

test("scores sum the levels over and under target within each recall", () => {
  const { recall, answers } = biasOf([
    { run: "a", target: "ignore", served: "control", used: "bound" },
    { run: "a", target: "control", served: "bound" },
    { run: "b", target: "bound", served: "bound" },
  ]);
  expect(recall).toEqual({
    runs: 2,
    labels: 3,
    scs: 0.5625,
    exact: 0.5,
    overUse: 0.375,
    underUse: 0.25,
    leans: "neither",
  });
  expect(answers).toMatchObject({ runs: 1, labels: 1, scs: 0.5, overUse: 0.5, underUse: 0 });
  expect(biasOf([])).toEqual({});
});

test("a lean is reported only when chance would not explain it", () => {
  const over = (count: number) => many(count, { target: "ignore", served: "bound" }, "over");
  const under = (count: number) => many(count, { target: "bound", served: "ignore" }, "under");
  expect(biasOf([...over(6), ...under(4)]).recall?.leans).toBe("neither");
  expect(biasOf([...over(12), ...under(2)]).recall?.leans).toBe("over-use");
  expect(biasOf(under(5)).recall?.leans).toBe("under-use");
});

test("the refit moves strictness just far enough, either way", () => {
  const wanted = many(15, { target: "control", served: "control", servedUpTo: 0.9 }, "wanted");
  const noise = many(15, { target: "ignore", served: "bound", servedUpTo: 0.62 });
  expect(refitStrictness([...wanted, ...noise], 0.5)).toMatchObject({ strictness: 0.65, expected: { scs: 1 } });
  const missed = many(15, { target: "bound", served: "ignore", servedUpTo: 0.33 });
  expect(refitStrictness([...wanted, ...missed], 0.5)).toMatchObject({ strictness: 0.3, expected: { scs: 1 } });
});

test("the refit stays put on few labels, and on errors that strictness cannot mend", () => {
  const few = many(19, { target: "ignore", served: "bound", servedUpTo: 0.62 });
  expect(refitStrictness(few, 0.5)).toMatchObject({ strictness: 0.5, enough: false });
  const unfound = many(30, { target: "bound", served: "ignore" });
  expect(refitStrictness(unfound, 0.42)).toMatchObject({ strictness: 0.42, enough: true });
});

test("each of the nine rewards is shared among the memories with its target", () => {
  const rewards = rewardsOf([
    { target: "ignore", used: "ignore" },
    { target: "ignore", used: "control" },
    { target: "control", used: "bound" },
    { target: "bound" },
  ]);
  expect(Object.keys(rewards)).toHaveLength(9);
  expect(Object.entries(rewards).filter(([, reward]) => reward !== 0)).toEqual([
    ["ignore/ignore", 0.5],
    ["ignore/control", -1],
    ["control/bound", -1],
  ]);
});
