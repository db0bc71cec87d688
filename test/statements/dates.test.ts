import { describe, expect, it } from "vitest";
import { datesIn } from "../../src/domain/dates.ts";
import { type LocalTime, parseTime, toDay } from "../../src/domain/time.ts";
import { NOW, propose } from "./support.ts";

function daysIn(text: string, at = NOW) {
  const said = parseTime(at) as LocalTime;
  return datesIn(text, said).map(({ from, to }) =>
    [...new Set([from, to - 1].map((time) => toDay(time, said.utcOffset)))].join("/"),
  );
}

describe("said on Wednesday 12 June 2024", () => {
  it.each([
    ["the day before yesterday", "2024-06-10"],
    ["I ran on 2024-05-04.", "2024-05-04"],
    ["born on the 3rd of March, 1991", "1991-03-03"],
    ["We're away July 12-15.", "2024-07-12/2024-07-15"],
    ["Friday, June 21 suits me", "2024-06-21"],
    ["I saw her on December 10.", "2023-12-10"],
    ["The exam is on January 9.", "2025-01-09"],
    ["I swam on Monday.", "2024-06-10"],
    ["My flight is on Monday.", "2024-06-17"],
    ["last Wednesday", "2024-06-05"],
    ["last week", "2024-06-03/2024-06-09"],
    ["last weekend", "2024-06-08/2024-06-09"],
    ["next month", "2024-07-01/2024-07-31"],
    ["What happened in May 2023?", "2023-05-01/2023-05-31"],
    ["I moved to Porto in March.", "2024-03-01/2024-03-31"],
    ["last summer", "2023-06-01/2023-08-31"],
    ["back in 2018", "2018-01-01/2018-12-31"],
    ["three days ago", "2024-06-09"],
    ["two weeks ago", "2024-05-26/2024-06-01"],
    ["in the past 3 months", "2024-03-12/2024-06-12"],
    ["I'll call in two days", "2024-06-14"],
    ["我昨天去了北京", "2024-06-11"],
    ["2023年5月4日", "2023-05-04"],
    ["Ich war gestern dort", "2024-06-11"],
  ])("%j means %s", (text, days) => {
    expect(daysIn(text)).toEqual([days]);
  });

  it.each([
    "I may go",
    "these 2 may differ",
    "I swim every Monday",
    "on Mondays",
    "a 3/4 cup",
    "I read it in two days",
    "2024-02-30",
    "a limit of 2000 words",
  ])("%j names no date", (text) => {
    expect(daysIn(text)).toEqual([]);
  });

  it.each([
    ["I'm in Rome until Friday.", undefined, "2024-06-15"],
    ["I'm staying with my aunt this week.", undefined, "2024-06-17"],
    ["I'm on crutches for two weeks.", undefined, "2024-06-27"],
    ["I've lived here since 2019.", "2019-01-01", undefined],
    ["Starting Monday I work at Quillon.", "2024-06-17", undefined],
    ["I'm away from July 1 to July 5.", "2024-07-01", "2024-07-06"],
    ["I'm uneasy about moving my exam from July 1 to July 5.", undefined, undefined],
    ["I waited until Monday.", undefined, undefined],
  ])("%j holds from %s to %s", (text, from, to) => {
    const [unit] = propose(text);
    expect([unit?.validFrom, unit?.validTo].map((time) => time && toDay(time))).toEqual([from, to]);
  });
});

it("resolves a relative date on the speaker's own clock, whenever it is read", () => {
  expect(daysIn("I adopted Miso yesterday", "2022-03-10T23:30-08:00")).toEqual(["2022-03-09"]);
  expect(daysIn("today", "2022-03-10T00:30+13:00")).toEqual(["2022-03-10"]);
});
