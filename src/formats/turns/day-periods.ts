const LOCALES = "en de es pt fr nl sv tr el cs hu ar fa he hi bn ta th vi id ms zh zh-TW ja ko ru".split(" ");

let hoursByPeriod: ReadonlyMap<string, ReadonlySet<number>> | undefined;

/** An hour on a 24-hour clock, going by the first of the words beside it that names a part of the day. */
export function hourOfDay(hour: number, ...words: readonly string[]): number {
  const period = words.map(hoursOf).find(Boolean);
  if (!period || hour > 12) return hour;
  // A word such as "at night" spans midnight, and then the hour decides.
  const isLate =
    Math.min(...period) >= 12 || (period.has(hour + 12) && !period.has(hour)) || (hour === 12 && period.has(12));
  return (hour % 12) + (isLate ? 12 : 0);
}

/** The hours that a word such as "PM", "nachm." or "晚上" stands for. */
function hoursOf(words: string): ReadonlySet<number> | undefined {
  const word = lettersOf(words);
  if (word === "") return undefined;
  hoursByPeriod ??= periods();
  return hoursByPeriod.get(word);
}

function periods(): Map<string, Set<number>> {
  const found = new Map<string, Set<number>>();
  for (const locale of LOCALES) {
    for (const dayPeriod of [undefined, "short", "narrow"] as const) {
      const format = new Intl.DateTimeFormat(locale, {
        hour: "numeric",
        minute: "numeric",
        hour12: true,
        timeZone: "UTC",
        dayPeriod,
      });
      for (let hour = 0; hour < 24; hour++) {
        const parts = format.formatToParts(Date.UTC(2000, 0, 1, hour, 30));
        const word = lettersOf(parts.find(({ type }) => type === "dayPeriod")?.value ?? "");
        found.set(word, (found.get(word) ?? new Set<number>()).add(hour));
      }
    }
  }
  return found;
}

function lettersOf(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{M}]/gu, "");
}
