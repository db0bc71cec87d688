import type { Rewording, Utterance } from "../../domain/evidence.ts";
import type { Candidate, Memory } from "../../domain/memory.ts";
import { SELF } from "../../domain/proposal.ts";
import type { Scope } from "../../domain/scope.ts";
import { memoriesAt, TAG } from "../../ports/lookup.ts";
import { termsOf } from "../../text/terms/terms.ts";
import { candidatesOf } from "../build/derive.ts";
import type { ScopeState } from "../state/scope-state.ts";

/** Marks new words as a person's rewording of a memory, whose trust and owner they keep unless others are given. */
export function rewording(
  { subject }: Scope,
  state: ScopeState,
  memory: Memory,
  utterance: Utterance,
  { by, about, trust = memory.decision.trust }: Partial<Pick<Rewording, "by" | "trust">> & { about?: string },
): Utterance {
  const isSubject = (name: string): boolean =>
    [subject, utterance.name].some((own) => own?.toLowerCase() === name.toLowerCase());
  const holdersOf = (name: string): Memory[] =>
    memoriesAt(state, state.list("term", termsOf(name)[0]).places(TAG.promoted));
  // Someone who corrects another's memory calls them by name, and a subject's id need not be that name.
  const namesNoOther = ({ about: read, entities }: Candidate): boolean =>
    read === undefined ||
    (memory.about === SELF &&
      (isSubject(read) ||
        (entities.includes(read) && !holdersOf(read).some((other) => other.about?.split(" ").includes(read)))));
  const units = candidatesOf({ ...utterance, id: "", seq: 0, recordedAt: utterance.at });
  const read = units.find((unit) => unit.about !== undefined) ?? units[0];
  const owner = about ?? (read && namesNoOther(read) ? memory.about : undefined);
  const reworded: Rewording = {
    of: memory.evidence.reworded?.of ?? memory.id,
    trust,
    by,
    owner: owner && owner !== read?.about ? { readAs: read?.about, is: isSubject(owner) ? SELF : owner } : undefined,
  };
  return { ...utterance, reworded };
}
