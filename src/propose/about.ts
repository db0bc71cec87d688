import { SELF } from "../domain/proposal.ts";
import type { Clause } from "../text/language/clauses.ts";
import { isPerson } from "../text/language/grammar.ts";
import { isCommonWord } from "../text/language/names.ts";
import { ownerLength } from "../text/language/subject.ts";
import { knownVerb } from "../text/language/verbs.ts";
import { isCapitalised, type Word } from "../text/language/words.ts";

const FIRST_PERSON = /^(?:i|me|my|mine|myself|we|us|our|user)$/;
const THIRD_PERSON = /^(?:he|she|they|his|her|their)$/;
const OF_OTHER = 0.7;

/** Follows who is being spoken of through one message. */
export class Referents {
  readonly #speaker: string | undefined;
  /** Whom "he" or "she" would mean. In a note about "the user", that is the user. */
  #latest: string | undefined;

  constructor(speaker: string | undefined) {
    this.#speaker = speaker;
  }

  /** Every sentence starts with a capital, so a first word needs some other sign to count as a name. */
  #isName(word: Word, { verb, rest }: Clause, words: readonly Word[]): boolean {
    if (word !== words[0] || this.#latest?.includes(word.raw) || /^(?:mum|mom|dad|grandma|grandpa)$/.test(word.text))
      return true;
    const plural =
      word.text.endsWith("s") &&
      (knownVerb(words[1]?.text)?.form === "base" || /^(?:are|were)$/.test(words[1]?.text ?? ""));
    if (plural || isCommonWord(word.text)) return false;
    const impersonal =
      /^(?:help|make|give|mean|seem|bring|let|allow|matter|happen|become|remain|come|provide|offer)$/.test(verb);
    return (
      !impersonal && !(verb === "be" && this.#latest !== undefined && !/^(?:an?|my|our|the)$/.test(rest[0]?.text ?? ""))
    );
  }

  /** Who the next unit is about. The classifier's chance says whether that is someone else, and the grammar finds the name. */
  next(words: readonly Word[], main: Clause | undefined, ofOther: number): string | undefined {
    const parsed = this.#subjectOf(words, main);
    const about = ofOther > OF_OTHER && (parsed ?? SELF) === SELF ? personIn(words) : parsed;
    const subject = main?.subject.words ?? [];
    if (subject.some(({ text }) => text === "user") && about === SELF) this.#latest = SELF;
    else if (about !== undefined && about !== SELF) this.#latest = about;
    else this.#latest = personIn(words) ?? this.#latest;
    return about;
  }

  #subjectOf(words: readonly Word[], main: Clause | undefined): string | undefined {
    const personal = words.some(({ text }) => FIRST_PERSON.test(text)) ? SELF : undefined;
    if (!main) return personal;
    const { type, words: subject } = main.subject;
    const first = subject[0]?.text ?? "";
    if (
      type === "self" &&
      main.verb === "have" &&
      /^an? \S+(?: \S+)? who$/.test(
        main.rest
          .slice(0, 4)
          .map(({ text }) => text)
          .join(" ")
          .replace(/who.*/, "who"),
      )
    ) {
      return personIn(main.rest) ?? SELF;
    }
    if (type === "self" || type === "own") return SELF;
    if (THIRD_PERSON.test(first)) {
      const plural = first === "they" || first === "their";
      if (!plural) return this.#latest ?? subject[0]?.raw.toLowerCase();
      return this.#latest === SELF || /s$|children| and /.test(this.#latest ?? "") ? this.#latest : personal;
    }
    if (ownerLength(subject) > 0) return type === "other" ? personIn(subject) : SELF;
    const introduced =
      type === "thing" && main.verb === "be" && main.rest.slice(0, 3).some(({ text }) => isPerson(text));
    if (type === "thing" && subject[1]?.text === "'s" && !isCommonWord(first)) return personal ?? nameAt(subject, 0);
    if (type !== "other" && !(introduced && subject.length > 0 && subject.every(isCapitalised))) return personal;
    if (subject.length === 1 && !this.#isName(subject[0] as Word, main, words)) return personal;
    if (!introduced && main.rest.slice(0, 3).some(({ text }) => text === "me" || text === "my")) return SELF;
    const name = nameAt(subject, 0);
    return name === this.#speaker ? SELF : name || personal;
  }
}

function nameAt(words: readonly Word[], from: number): string {
  const end = words.findIndex((word, i) => i >= from && !isCapitalised(word));
  return words
    .slice(from, end < 0 ? undefined : end)
    .map(({ raw }) => raw)
    .join(" ");
}

/** The first person that the words mention: "my sister", "my friend Bram", "Odile". */
function personIn(words: readonly Word[]): string | undefined {
  for (const [i, word] of words.entries()) {
    if (
      isPerson(word.text) &&
      words.slice(Math.max(0, i - 3), i).some(({ text }) => /^(?:my|our|an?|'s)$/.test(text))
    ) {
      const name = nameAt(words, /^(?:,|named|called|is)$/.test(words[i + 1]?.text ?? "") ? i + 2 : i + 1);
      return `my ${word.text} ${name}`.trim();
    }
    if (isCapitalised(word) && /^(?:with|met|saw|told|asked|called|visited)$/.test(words[i - 1]?.text ?? ""))
      return nameAt(words, i);
  }
  return undefined;
}
