import type { Appraisal } from "../appraisal.ts";
import type { Cast } from "../people.ts";

/**
 * The units that are about the wrong person, when a request names people. Someone who is mentioned together with one of
 * them is not the wrong person: a question about Alice's dog may need what was said of Rex.
 */
export function bystandersAmong(units: readonly Appraisal[], cast: Cast): Set<Appraisal> {
  const named = cast.people.filter(({ name }) => name.length > 0);
  // "Who…?" leaves the person open, and "your" means someone whose name the request does not give.
  if (named.length === 0 || cast.words.has("who") || cast.words.has("your")) return new Set();
  const mayNameThings = named.every(({ doubtful }) => doubtful) && units.every(({ referred }) => referred !== "name");
  const namesByMessage = namesIn(units);
  const mentionsThem = (names: ReadonlySet<string> | undefined): boolean =>
    named.some(({ name }) => name.every((part) => names?.has(part)));
  const companions = new Set([...namesByMessage.values()].filter(mentionsThem).flatMap((names) => [...names]));
  const isBystander = ({ owner, referred, hit }: Appraisal): boolean => {
    const given = owner?.name[0];
    if (given === undefined || referred || (mayNameThings && !owner?.told)) return false;
    const isNamesake = named.some(({ name }) => name[0] === given);
    return !mentionsThem(namesByMessage.get(hit.memory.evidence.id)) && (isNamesake || !companions.has(given));
  };
  return new Set(units.filter(isBystander));
}

/** For each message, the words of its speaker's name and of the names in its units. */
function namesIn(units: readonly Appraisal[]): Map<string, Set<string>> {
  const byMessage = new Map<string, Set<string>>();
  for (const { evidence, entities } of units.map(({ hit }) => hit.memory)) {
    const names = byMessage.get(evidence.id) ?? new Set();
    const written = [evidence.name ?? "", ...entities].join(" ").toLowerCase();
    for (const word of written.split(/[\s'’]+/)) names.add(word);
    byMessage.set(evidence.id, names);
  }
  return byMessage;
}
