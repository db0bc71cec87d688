import type { Evidence } from "../domain/evidence.ts";
import { recordOf } from "../domain/evidence.ts";
import type { Candidate, Link } from "../domain/memory.ts";
import { placeAt } from "../indexing/postings.ts";
import { type Lookup, memoriesAt, saidAt } from "../ports/lookup.ts";
import { SAME_KEY } from "./links.ts";

/**
 * A unit's links to the messages with its key that were said just before and just after it. Each replaces the one before it, by no
 * model's judgement.
 */
export function linksToVersions(lookup: Lookup, unit: Candidate): Link[] {
  const { evidence } = unit;
  if (evidence.key === undefined) return [];
  const list = lookup.list("version", recordOf(evidence));
  const order = (at: number, { at: time, seq }: Pick<Evidence, "at" | "seq">): number =>
    saidAt(list, at) - time || list.seq(at) - seq;
  let earlier: Pick<Evidence, "at" | "seq"> | undefined;
  let later: typeof earlier;
  for (let at = 0; at < list.length; at++) {
    const side = order(at, evidence);
    if (side < 0 && (!earlier || order(at, earlier) > 0)) earlier = { at: saidAt(list, at), seq: list.seq(at) };
    if (side > 0 && (!later || order(at, later) < 0)) later = { at: saidAt(list, at), seq: list.seq(at) };
  }
  const unitsAt = (seq = 0): Candidate[] => {
    const [from, to] = [list.find(placeAt(seq)), list.find(placeAt(seq + 1))];
    return memoriesAt(
      lookup,
      Array.from({ length: to - from }, (_, n) => list.place(from + n)),
    );
  };
  const [before, after] = [unitsAt(earlier?.seq), unitsAt(later?.seq)];
  // One unit is enough to end all of the version before. The others only join its history.
  const isFirst = (unitsAt(evidence.seq)[0]?.id ?? unit.id) === unit.id;
  return [
    ...(twinIn(before, unit) ?? (isFirst ? before : before.slice(0, 1))).map((older) => link(older, unit)),
    ...(twinIn(after, unit) ?? after.slice(0, 1)).map((newer) => link(unit, newer)),
  ];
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
