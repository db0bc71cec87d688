import { describe, expect, it } from "vitest";
import { type LocalTime, parseTime, toDay } from "../../src/domain/time.ts";
import { datesIn } from "../../src/text/dates/dates.ts";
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

it.each([
  ["I adopted a puppy on the 5th of March", "2026-03-05"],
  ["I sprained my ankle on February 2.", "2026-02-02"],
  ["On Thursday, March 5, we moved to Porto.", "2026-03-05"],
  ["I can't believe I passed my driving test on March 5.", "2026-03-05"],
  ["We got married on January 20 and I am still happy.", "2026-01-20"],
  ["I started running on March 5.", "2026-03-05"],
  ["What did I eat on March 5?", "2026-03-05"],
  ["I have been vegan since the 5th of March.", "2026-03-05"],
  ["I sprained my ankle in February.", "2026-02-01/2026-02-28"],
  ["I'll fly to Lima on October 20.", "2027-10-20"],
  ["We are going to marry on November 6.", "2027-11-06"],
  ["I will be there on November 6.", "2027-11-06"],
  ["I bought tickets for March 5.", "2027-03-05"],
  ["I bought tickets for the concert on March 5.", "2027-03-05"],
  ["I booked a flight on March 5.", "2027-03-05"],
  ["We agreed to meet on March 5.", "2027-03-05"],
  ["She said the train leaves on March 5.", "2027-03-05"],
  ["I heard that the exam is on March 5.", "2027-03-05"],
  ["I'm getting married on March 5.", "2027-03-05"],
  ["I have a guided tour on March 5.", "2027-03-05"],
  ["My visit on March 5 was cancelled.", "2027-03-05"],
  ["I got a slot on January 5.", "2027-01-05"],
  ["I'll ask about the meeting on November 6.", "2026-11-06"],
])("on the last day of 2026, %j takes the year of its own verb: %s", (text, days) => {
  expect(daysIn(text, "2026-12-31T10:00Z")).toEqual([days]);
});

it("resolves a relative date on the speaker's own clock, whenever it is read", () => {
  expect(daysIn("I adopted Miso yesterday", "2022-03-10T23:30-08:00")).toEqual(["2022-03-09"]);
  expect(daysIn("today", "2022-03-10T00:30+13:00")).toEqual(["2022-03-10"]);
});
