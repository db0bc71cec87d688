import { isFunctionWord, isPerson } from "../../text/language/grammar.ts";
import { isCapitalised, type Word, wordTable } from "../../text/language/words.ts";

/** Someone other than the speaker, by the lower-case words of their name, by relation ("sister"), or both. */
export interface Person {
  readonly name: readonly string[];
  readonly relation?: string;
}

const SAME_RELATION = wordTable({
  mother: "mom mum mother",
  father: "dad father",
  partner: "wife husband spouse partner girlfriend boyfriend fiance fiancee",
  child: "kid child children baby toddler teenager",
  grandmother: "grandma granny grandmother",
  grandfather: "grandpa grandfather",
  friend: "friend buddy pal mate bestie",
  colleague: "colleague coworker co-worker teammate",
  boss: "boss manager supervisor",
  neighbour: "neighbor neighbour",
  dog: "dog puppy",
  cat: "cat kitten",
});
const WIDER_RELATION = wordTable({
  child: "son daughter",
  parent: "mother father",
  sibling: "sister brother",
  pet: "dog cat rabbit parrot hamster",
});

export function relationOf(word: Word | undefined): string | undefined {
  if (!word || !isPerson(word.text)) return undefined;
  const singular = isPerson(word.text.slice(0, -1)) ? word.text.slice(0, -1) : word.text;
  return SAME_RELATION.get(singular) ?? singular;
}

/** Whether two relations could be the same person's: "my kid" and "my daughter". */
export function mayCoincide(a: string | undefined, b: string | undefined): boolean {
  return a !== undefined && b !== undefined && (a === b || a === WIDER_RELATION.get(b) || b === WIDER_RELATION.get(a));
}

export function sharesHome(relation: string): boolean {
  return ["partner", "child", "pet", "family"].some((kin) => mayCoincide(relation, kin));
}

export function isNameLike(word: Word): boolean {
  const { raw, text } = word;
  return (
    isCapitalised(word) && raw !== raw.toUpperCase() && !isFunctionWord(text) && text !== "user" && !isPerson(text)
  );
}

export function nameAt(words: readonly Word[], from: number): string[] {
  const name: string[] = [];
  for (let word = words[from]; word && isNameLike(word); word = words[from + name.length]) name.push(word.text);
  return name;
}
