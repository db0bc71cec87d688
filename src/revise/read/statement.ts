import type { Topic } from "./topic.ts";

/** Whom a claim is about. The speaker has neither a name nor a role. */
export interface Owner {
  readonly name?: string;
  /** "sister", "boss". */
  readonly role?: string;
}

/** What the claims and values of one clause share. */
export interface Manner {
  /** Its clause's place in the unit. */
  readonly clause: number;
  readonly owner: Owner;
  /** Put as a change: "now", "no longer", "actually", "gave up". */
  readonly changed: boolean;
  /** Put with doubt: "I think", "probably". */
  readonly hedged: boolean;
  /** Put as one more beside others: "also", "too". */
  readonly additive: boolean;
  /** Given in passing, as a reason or in a relative clause. */
  readonly aside: boolean;
}

/** That someone does, or does not, like, do, be or have done something. */
export interface Claim extends Manner {
  readonly relation: "taste" | "habit" | "state" | "deed" | "order";
  readonly holds: boolean;
  readonly topic: Topic;
  /** The clause's verb, as a lemma. */
  readonly verb: string;
  /** It puts its topic first, as "prefer" and "only" do. */
  readonly ranks?: boolean;
  /** It is not said outright: the loser of "tea over coffee", or what a diet rules out. */
  readonly implied?: "outranked" | "rejected" | "diet";
  /** It ends having something, an undertaking or a practice, which leaves any taste for it as it was. */
  readonly parting?: "possession" | "undertaking" | "practice";
  readonly ongoing?: boolean;
}

/** The value of something that has one value at a time. */
export interface Value extends Manner {
  /** "residence", or "attribute" for anything that the speaker names. */
  readonly slot: string;
  /** What tells it from others of its slot: "project", "deadline". */
  readonly of: readonly string[];
  /** Empty when the slot is said to be empty: "I lost my job". */
  readonly value: readonly string[];
  /** Values of different types do not compete: a day, a time, an amount, a name. */
  readonly type: string;
  /** Whether a second value always displaces it, or only when put as a change. */
  readonly exclusive: boolean;
  /** It is said to hold no longer: "Dave isn't my manager any more". */
  readonly denied?: boolean;
  /** It is named as someone's: "my brother's rent". */
  readonly possessed?: boolean;
}

/** A value in a clause, with what is needed to tell whether another could stand in its place. */
export interface Filler {
  /** An `option` is an ordinary word with known alternatives: "evening", "tram". */
  readonly family: "day" | "clock" | "number" | "code" | "name" | "option";
  readonly terms: readonly string[];
  /** A number's unit, a code's shape, or the job that a name or an option does, where that is known. */
  readonly kind?: string;
  /** The preposition that leads to it. What something was changed to always has "to". */
  readonly via?: string;
  /** What a number is the number of: "port", "Python". */
  readonly label?: string;
  /** It is who holds a post: "Omar is the lead". */
  readonly holder?: boolean;
}

/** A clause as a bag of terms around its values, so that two wordings meet whatever their grammar. */
export interface Assignment extends Manner {
  readonly verb: string;
  /** The verb as a term, unless it says next to nothing. */
  readonly act: readonly string[];
  /** What the values are values of. */
  readonly terms: readonly string[];
  /** Those of `terms` that a wording of the same thing cannot leave out. */
  readonly heads: readonly string[];
  /** Those of `terms` that say whom it is about. */
  readonly people: readonly string[];
  readonly fillers: readonly Filler[];
}

/** A taste in outline: the terms on either side of it, whatever their grammar. */
export interface Leaning extends Manner {
  readonly liked: ReadonlySet<string>;
  readonly disliked: ReadonlySet<string>;
  /** What marks out the disliked things: in "games with adverts", the adverts and not the games. */
  readonly faults: ReadonlySet<string>;
  readonly ranks: boolean;
  /** It is kept to an occasion, which leaves room for other tastes on other occasions. */
  readonly occasional: boolean;
}

/** A unit's words with no regard to grammar, for wordings that the parser cannot follow. */
export interface Outline {
  readonly terms: readonly string[];
  readonly fillers: readonly Filler[];
  /** The people that it mentions by their role: "sister". */
  readonly people: readonly string[];
}

/** All that revision knows of a unit. */
export interface Statement {
  readonly claims: readonly Claim[];
  readonly values: readonly Value[];
  readonly assignments: readonly Assignment[];
  /** Its content terms, in order. */
  readonly terms: readonly string[];
  /** What two wordings of the same thing have in common. */
  readonly gist: string;
  /** It is typed as a statement, and not as an episode. */
  readonly lasting: boolean;
  /** It takes something back: "actually", "sorry". */
  readonly corrects: boolean;
  /** It has a word of change, and none that makes the change doubtful, passing or an addition. */
  readonly turns: boolean;
  readonly past: boolean;
  /** Read only when asked for, as few statements need it. */
  readonly outline: () => Outline;
  /** Present when it speaks of a taste. */
  readonly leaning?: Leaning;
}

/** Roles that many people fill at once. */
const COMMON_ROLE = /^(?:friend|colleagu|cowork|cousin|neighbo|client|custom|student|kid|guest|teammat|classmat|buddi)/;

export function sameOwner(a: Owner, b: Owner): "yes" | "maybe" | "no" {
  if (a.name && b.name) return a.name === b.name ? "yes" : "no";
  if (a.role !== b.role || (!a.role && a.name !== b.name)) return "no";
  return COMMON_ROLE.test(a.role ?? "") ? "maybe" : "yes";
}
