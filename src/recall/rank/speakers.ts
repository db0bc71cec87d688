import { fold, termsOf } from "../../domain/terms.ts";

export interface Speaker {
  readonly terms: readonly string[];
  readonly units: number[];
}

/** The people whose names are on a scope's messages. */
export class Speakers {
  readonly #byName = new Map<string, Speaker>();
  readonly #byTerm = new Map<string, Speaker[]>();

  add(name: string, unit: number): Speaker {
    const speaker = this.#byName.get(fold(name)) ?? this.#meet(name);
    speaker.units.push(unit);
    return speaker;
  }

  /** Whether a name is a speaker's, in full or in part. */
  has(name: string): boolean {
    return this.#byTerm.size > 0 && termsOf(name).some((term) => this.#byTerm.has(term));
  }

  /**
   * The speakers whom a query names, in its order: by all of a name, or by a part of it that is written as a name.
   * So "support hours" does not name Support Desk, and "Odile" names Odile Marsh unless "Odile Vance" is there in full.
   */
  namedIn(terms: readonly string[], names: ReadonlySet<string>): Speaker[] {
    const present = new Set(terms);
    const named = [...present].flatMap((term) => {
      const bearers = this.#byTerm.get(term) ?? [];
      const inFull = bearers.filter((speaker) => speaker.terms.every((part) => present.has(part)));
      return inFull.length === 0 && names.has(term) ? bearers : inFull;
    });
    return [...new Set(named)];
  }

  #meet(name: string): Speaker {
    const speaker = { terms: termsOf(name), units: [] };
    this.#byName.set(fold(name), speaker);
    for (const term of speaker.terms) this.#byTerm.set(term, [...(this.#byTerm.get(term) ?? []), speaker]);
    return speaker;
  }
}
