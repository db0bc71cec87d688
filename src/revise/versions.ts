import { byTimeSaid, type Evidence } from "../domain/evidence.ts";
import type { Candidate, Link } from "../domain/memory.ts";
import { SAME_KEY } from "./links.ts";

/** The promoted units of one message. */
type Version = [Candidate, ...Candidate[]];

/** Only the source that wrote a record can replace it. */
function recordOf({ channel, origin, key }: Evidence): string {
  return JSON.stringify([channel, origin, key]);
}

/** The messages that share a key, in the order said. Each replaces the one before it, by no model's judgement. */
export class Versions {
  readonly #byRecord = new Map<string, Version[]>();

  add(unit: Candidate): void {
    const { evidence } = unit;
    if (evidence.key === undefined) return;
    const versions = this.#byRecord.get(recordOf(evidence)) ?? [];
    this.#byRecord.set(recordOf(evidence), versions);
    const at = versions.findLastIndex(([other]) => byTimeSaid(other.evidence, evidence) <= 0);
    if (versions[at]?.[0].evidence.id === evidence.id) versions[at].push(unit);
    else versions.splice(at + 1, 0, [unit]);
  }

  /** A unit's links to the versions on either side of its own. */
  linksFor(unit: Candidate): Link[] {
    const { evidence } = unit;
    const versions = this.#byRecord.get(recordOf(evidence)) ?? [];
    const at = versions.findLastIndex(([other]) => byTimeSaid(other.evidence, evidence) < 0);
    const own = versions[at + 1]?.[0].evidence.id === evidence.id ? versions[at + 1] : undefined;
    const [before = [], after = []] = [versions[at], versions[at + (own ? 2 : 1)]];
    // One unit is enough to end all of the version before. The others only join its history.
    const isFirst = (own?.[0].id ?? unit.id) === unit.id;
    return [
      ...(twinIn(before, unit) ?? (isFirst ? before : before.slice(0, 1))).map((older) => link(older, unit)),
      ...(twinIn(after, unit) ?? after.slice(0, 1)).map((newer) => link(unit, newer)),
    ];
  }
}

/** The same unit in a version that was sent again unchanged. */
function twinIn(version: readonly Candidate[], { evidence, span }: Candidate): Candidate[] | undefined {
  if (version[0]?.evidence.content !== evidence.content) return undefined;
  return version.filter((other) => other.span.start === span.start);
}

function link(older: Candidate, newer: Candidate): Link {
  const relation = older.evidence.content === newer.evidence.content ? "repeats" : "replaces";
  return { relation, newer: newer.id, older: older.id, reason: SAME_KEY };
}
