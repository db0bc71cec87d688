import { isAssistant, speakerOf, type Voice, voiceOf } from "../../indexing/voice.ts";
import { termsOf } from "../../text/terms/terms.ts";

/** A part of a name that more speakers than this share, like the "Guest" of "Guest 12", names none of them. */
const MOST_NAMED = 8;

export interface Speaker {
  readonly id: number;
  readonly terms: readonly string[];
}

/** Tests for the voice of one of some speakers or, if there are none, for the assistant's or for anyone else's. */
export function voiceTest(speakers: readonly Speaker[], assistant: boolean): (voice: Voice) => boolean {
  const ids = speakers.map(({ id }) => id);
  return (voice) => (ids.length > 0 ? ids.includes(speakerOf(voice)) : isAssistant(voice) === assistant);
}

/** The people whose names are on a scope's messages. */
export class Speakers {
  readonly #byId = new Map<number, Speaker>();
  readonly #byTerm = new Map<string, Speaker[]>();

  constructor(names: readonly string[]) {
    for (const name of names) {
      const speaker = { id: speakerOf(voiceOf({ name, channel: "user" })), terms: termsOf(name) };
      this.#byId.set(speaker.id, speaker);
      for (const term of speaker.terms) if (!this.#byTerm.get(term)?.push(speaker)) this.#byTerm.set(term, [speaker]);
    }
  }

  behind(voice: Voice): Speaker | undefined {
    return this.#byId.get(speakerOf(voice));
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
}
