import type { Memory } from "../../domain/memory.ts";
import { sequelOf } from "../../domain/revision.ts";
import { isServed, type RecallVerdict } from "./verdict.ts";

/**
 * Keeps the versions of a statement together. Arbitration has chosen which of them a request may see; serving one side
 * of a dispute, an old value without the new, or half of a piece of news would undo that. Only what is current may control an answer,
 * and a constraint while it is in doubt.
 */
export function withVersions(verdicts: readonly RecallVerdict[]): RecallVerdict[] {
  const verdictOn = new Map<Memory, RecallVerdict>();
  for (const verdict of verdicts) for (const said of verdict.hit.validity.occurrences) verdictOn.set(said, verdict);
  const anchors = new Map<RecallVerdict, RecallVerdict>();
  const byId = new Map(verdicts.map((verdict) => [verdict.hit.memory.id, verdict]));
  for (const verdict of verdicts) {
    const { supersededBy, disputedBy } = verdict.hit.validity;
    for (const other of [supersededBy ?? [], disputedBy].flat().flatMap((memory) => verdictOn.get(memory) ?? [])) {
      if (isServed(verdict)) anchors.set(other, verdict);
      if (isServed(other)) anchors.set(verdict, other);
    }
  }
  for (const verdict of verdicts) {
    const [sequel, anchor] = [
      byId.get(sequelOf(verdict.hit.memory) ?? ""),
      isServed(verdict) ? verdict : anchors.get(verdict),
    ];
    if (sequel && anchor) anchors.set(sequel, anchor);
  }
  return verdicts.map((verdict) => {
    const anchor = anchors.get(verdict);
    if (anchor && !isServed(verdict) && !verdict.barred) {
      const { use, priority, maxStrictness } = anchor;
      return {
        ...verdict,
        influence: "bound",
        use,
        priority,
        maxStrictness,
        reason: "another version of a served statement",
      };
    }
    const { memory, validity } = verdict.hit;
    const mayControl =
      validity.status === "current" || (validity.status === "disputed" && memory.kind === "constraint");
    const isDemoted = verdict.influence === "control" && !mayControl;
    return isDemoted ? { ...verdict, influence: "bound" } : verdict;
  });
}
