import { MINUTE, toDay, toIso } from "../../src/domain/time.ts";
import type { Source } from "../../src/index.ts";

const DAY = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium" });
const MOMENT = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

export const day = (iso: string): string => DAY.format(new Date(iso));
export const moment = (iso: string): string => MOMENT.format(new Date(iso));
export const number = (value: number): string => value.toLocaleString("en", { maximumFractionDigits: 1 });
export const percent = (share: number): string => `${Math.round(share * 100)}%`;

/** As YYYY-MM-DD, on the reader's calendar. */
export function localDay(time: string | number): string {
  const date = new Date(time);
  return toDay(date.getTime(), -date.getTimezoneOffset());
}

/** An offset from UTC, as +13:00. It is the reader's own unless other minutes west of it are given. */
function localOffset(west = new Date().getTimezoneOffset()): string {
  return `${west > 0 ? "-" : "+"}${toIso(Math.abs(west) * MINUTE).slice(11, 16)}`;
}

/** The reader's offset outside summer time. A message's ref depends on its time, so imports need one that never changes. */
export function standardOffset(): string {
  const year = new Date().getFullYear();
  return localOffset(Math.max(...[0, 6].map((month) => new Date(year, month).getTimezoneOffset())));
}

/** With the reader's offset, so that their "yesterday" is read on their clock. */
export function localNow(): string {
  return toIso(Date.now() - new Date().getTimezoneOffset() * MINUTE).replace("Z", localOffset());
}

export function count(value: number, one: string, many = `${one}s`): string {
  return `${number(value)} ${value === 1 ? one : many}`;
}

export function bytes(value: number): string {
  return value < 1e6 ? `${number(value / 1e3)} kB` : `${number(value / 1e6)} MB`;
}

export function duration(ms: number): string {
  if (ms < 1000) return `${number(ms)} ms`;
  if (ms < 120_000) return `${number(ms / 1000)} s`;
  if (ms < 7_200_000) return `${Math.round(ms / 60_000)} min`;
  return ms < 172_800_000 ? `${Math.round(ms / 3_600_000)} h` : `${Math.round(ms / 86_400_000)} days`;
}

export function speaker({ name, channel, origin }: Pick<Source, "name" | "channel" | "origin">): string {
  return [name ?? channel, origin].filter(Boolean).join(" · ");
}
