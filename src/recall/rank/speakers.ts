import type { Channel } from "../../domain/evidence.ts";
import { fold, termsOf } from "../../domain/terms.ts";

/** A part of a name that more speakers than this share, like the "Guest" of "Guest 12", names none of them. */
const MOST_NAMED = 8;

export interface Speaker {
  /** From 1. */
  readonly id: number;
  readonly terms: readonly string[];
  readonly units: number[];
}

/** A speaker and whether it is the assistant, in one number, so that a scan need not read any message. */
export type Voice = number;

export function voiceOf(speaker: Speaker | undefined, channel: Channel): Voice {
  return ((speaker?.id ?? 0) << 1) | Number(channel === "assistant");
}

/** Tests for the voice of one of some speakers or, if there are none, for the assistant's or for anyone else's. */
export function voiceTest(speakers: readonly Speaker[], assistant: boolean): (voice: Voice) => boolean {
  const ids = speakers.map(({ id }) => id);
  return (voice) => (ids.length > 0 ? ids.includes(voice >> 1) : (voice & 1) === Number(assistant));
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
      return inFull.length === 0 && names.has(term) && bearers.length <= MOST_NAMED ? bearers : inFull;
    });
    return [...new Set(named)].slice(0, MOST_NAMED);
  }

  #meet(name: string): Speaker {
    const speaker = { id: this.#byName.size + 1, terms: termsOf(name), units: [] };
    this.#byName.set(fold(name), speaker);
    for (const term of speaker.terms) {
      const bearers = this.#byTerm.get(term) ?? [];
      bearers.push(speaker);
      this.#byTerm.set(term, bearers);
    }
    return speaker;
  }
}
