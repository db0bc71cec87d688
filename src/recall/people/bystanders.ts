import type { Memory } from "../../domain/memory.ts";
import { wordsOf } from "../../text/language/words.ts";
import { inFull, introducedBy } from "./introductions.ts";
import { type Mentions, refersTo } from "./mentions.ts";
import type { Owner } from "./owner.ts";
import { mayCoincide, type Person, relationOf } from "./person.ts";

/** A memory, and whose it is. */
export interface Attributed {
  readonly memory: Memory;
  readonly isTaste: boolean;
  /** Whose statement it is, if not the speaker's own, and how the request refers to them, if it does. */
  readonly owner?: Owner;
  readonly referred?: "name" | "relation";
}

/** "My daughter" refers to Ada, and "Ada" to my daughter, once one of the memories has said that they are one. */
export function referencesIn(
  mentions: Mentions,
  memories: readonly Memory[],
): (owner: Owner) => Attributed["referred"] {
  const known: Person[] = mentions.people.length > 0 ? memories.flatMap(introducedBy) : [];
  return (owner) => {
    const person = inFull(owner, known);
    return refersTo(mentions, owner) ?? (person && refersTo(mentions, person) && "relation");
  };
}

/** The memories that are about the wrong person, when a request asks about particular people. */
export function bystandersAmong(
  units: readonly Attributed[],
  mentions: Mentions,
  isQuestion: boolean,
): Set<Attributed> {
  if (mentions.asksWho) return new Set();
  return new Set([...besideTheNamed(units, mentions), ...(isQuestion ? besideTheRelative(units, mentions) : [])]);
}

/** What my cousin likes is told neither by what I like nor by what my brother does. */
function besideTheRelative(units: readonly Attributed[], { people, firstPerson, words }: Mentions): Attributed[] {
  const isOnRelativesAlone =
    people.length > 0 && people.every(({ relation }) => relation !== undefined && relation !== "family");
  if (!isOnRelativesAlone || firstPerson || !words.has("my")) return [];
  return units.filter(({ owner, referred, isTaste, memory }) => {
    if (referred || (owner ? owner.relation === undefined : !isTaste && memory.kind !== "constraint")) return false;
    const relations = wordsOf(memory.text).map(relationOf);
    return !people.some((person) => relations.some((relation) => mayCoincide(relation, person.relation)));
  });
}

/** Someone who is mentioned together with a named person counts too: Alice's dog may be the Rex of another message. */
function besideTheNamed(units: readonly Attributed[], mentions: Mentions): Attributed[] {
  const named = mentions.people.filter(({ name }) => name.length > 0);
  if (named.length === 0) return [];
  const mayNameThings = named.every(({ doubtful }) => doubtful) && units.every(({ referred }) => referred !== "name");
  // "Your" means someone whose name the request does not give.
  const isUnsure = mayNameThings || mentions.words.has("your");
  const namesByMessage = namesIn(units);
  const mentionsThem = (names: ReadonlySet<string> | undefined): boolean =>
    named.some(({ name }) => name.every((part) => names?.has(part)));
  const companions = new Set([...namesByMessage.values()].filter(mentionsThem).flatMap((names) => [...names]));
  const asksTheirTaste = !mentions.firstPerson && !isUnsure && named.some(({ tasteAsked }) => tasteAsked);
  const isBystander = ({ owner, referred, isTaste, memory }: Attributed): boolean => {
    const { evidence } = memory;
    // A speaker with a name may be the very one who is asked about, under a nickname.
    if (asksTheirTaste && !owner && isTaste && evidence.name === undefined)
      return !mentionsThem(namesByMessage.get(evidence.id));
    const given = owner?.name[0];
    if (given === undefined || (isUnsure && !owner?.told)) return false;
    // "Would Tove like Ravi's soup?" asks what Tove likes, which the story of Ravi does not tell.
    if (referred)
      return (
        owner?.told === true &&
        named.some((one) => one.tasteAsked) &&
        !named.some((one) => one.tasteAsked && owner.name.some((part) => one.name.includes(part)))
      );
    const isNamesake = named.some(({ name }) => name[0] === given);
    return !mentionsThem(namesByMessage.get(evidence.id)) && (isNamesake || !companions.has(given));
  };
  return units.filter(isBystander);
}

/** For each message, the words of its speaker's name and of the names in its units. */
function namesIn(units: readonly Attributed[]): Map<string, Set<string>> {
  const byMessage = new Map<string, Set<string>>();
  for (const { evidence, entities } of units.map(({ memory }) => memory)) {
    const names = byMessage.get(evidence.id) ?? new Set();
    const written = [evidence.name ?? "", ...entities].join(" ").toLowerCase();
    for (const word of written.split(/[\s'’]+/)) names.add(word);
    byMessage.set(evidence.id, names);
  }
  return byMessage;
}
