import { isFirstHand, type Memory } from "../../domain/memory.ts";
import { wordsOf } from "../../text/language/words.ts";
import { type Person, relationOf } from "./person.ts";

const NAME = String.raw`(?<name>\p{Lu}\p{Ll}+)`;
const RELATION = String.raw`(?:(?:best|little|big|older|younger|eldest|youngest|new) )?(?<relation>\p{Ll}+)`;
const INTRODUCTIONS = [
  `\\b(?:[Mm]y|[Oo]ur) ${RELATION}(?:['’]s name is| is called| is named|,)? ${NAME}`,
  `\\b(?:an?|my|our) ${RELATION},? (?:called|named) ${NAME}`,
  `${NAME}(?: is|,) (?:my|our) ${RELATION}\\b(?!['’])`,
].map((pattern) => new RegExp(pattern, "u"));
/** People have many of these, so "my friend" need not be the friend who was once named. */
const ONE_OF_MANY = new Set(["friend", "colleague", "neighbour", "cousin", "client"]);

const introduced = new WeakMap<Memory, Person[]>();

/** The people whom a memory gives both a name and a relation: "my daughter is called Ada". */
export function introducedBy(memory: Memory): Person[] {
  const people = introduced.get(memory) ?? (isFirstHand(memory) ? peopleIn(memory.text) : []);
  introduced.set(memory, people);
  return people;
}

function peopleIn(text: string): Person[] {
  return INTRODUCTIONS.flatMap((pattern) => {
    const groups = pattern.exec(text)?.groups;
    const relation = groups && relationOf(wordsOf(groups.relation ?? "")[0]);
    return relation && groups.name ? [{ name: [groups.name.toLowerCase()], relation }] : [];
  });
}

/** The same person by both name and relation, for someone who is spoken of by only one of them. */
export function inFull({ name: [given], relation }: Person, known: readonly Person[]): Person | undefined {
  if (relation === undefined) return known.find(({ name }) => name[0] === given);
  if (given !== undefined || ONE_OF_MANY.has(relation)) return undefined;
  const [first, ...others] = known.filter((person) => person.relation === relation);
  return others.every(({ name }) => name[0] === first?.name[0]) ? first : undefined;
}
