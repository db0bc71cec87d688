import { cosine } from "../domain/embedding.ts";
import type { Candidate, Memory } from "../domain/memory.ts";
import { isStatement } from "../domain/proposal.ts";
import { Postings } from "./postings.ts";
import { FOREIGN_SLOT_CUES } from "./read/foreign.ts";
import { cueOf, SLOT_CUES } from "./read/frames.ts";
import { inPlainWords } from "./read/idioms.ts";
import { ADDRESSES_USER } from "./read/read.ts";
import type { Statement } from "./read/statement.ts";
import { CLASSES, conceptsOf, DIETS, scaleOf } from "./read/vocabulary.ts";

/** How far a look-up goes along one key, in each direction of time. */
const REACH = 24;
const MOST_KEYS = 8;
const MOST_SHARING_TERMS = 12;
const RECENT_TASTES = 4;
const VECTOR_REACH = 100;
const MOST_ALIKE = 3;

const DIET = "~diet";
const FOODS = new Set([...DIETS.keys()].flatMap(conceptsOf).concat(...DIETS.values()));
/** An episode that has none of these fills no slot. */
const TURNING_POINT =
  /\b(?:moved|moving|relocated|joined|first day|quit|job|married|divorced|broke up|graduated|promoted|born|new|freelanc\w+|employed|offer|ship|bought|retired|transferred)\b/i;
const CUES = [...SLOT_CUES, ...FOREIGN_SLOT_CUES];

/** Whether a memory can hold a claim. An assistant's passage can, where it tells the user about themselves. */
export function mayClaim({ kind, evidence, text, mood, filler, quoted }: Candidate): boolean {
  if (filler || quoted || kind === "reference" || kind === "object" || kind === "procedure") return false;
  if (kind === "episode" && mood === "hypothesis") return false;
  return evidence.channel !== "assistant" || ADDRESSES_USER.test(text);
}

function keysOf(terms: readonly string[]): string[] {
  return [
    ...new Set([
      ...terms,
      ...terms.flatMap((term) => [CLASSES.get(term), scaleOf(term)?.concat("~")].filter((key) => key !== undefined)),
      ...(terms.some((term) => FOODS.has(term)) ? [DIET] : []),
    ]),
  ];
}

/** Picks the few memories that are worth comparing with a new statement, without parsing the rest. */
export class Shortlist {
  /** Apart, so that chatter about coffee cannot bury "I drink coffee". */
  readonly #statements = new Postings();
  readonly #episodes = new Postings();
  readonly #slots = new Postings();
  /** Memories that may fill a slot, by its cue. They are parsed when such a slot is first looked up. */
  readonly #unfiled = new Map<string, Memory[]>();
  readonly #read: (memory: Memory) => Statement;

  constructor(read: (memory: Memory) => Statement) {
    this.#read = read;
  }

  add(memory: Memory): void {
    if (!mayClaim(memory)) return;
    const postings = isStatement(memory.kind) ? this.#statements : this.#episodes;
    const text = inPlainWords(memory.text);
    const keys = keysOf(conceptsOf(text));
    for (const key of keys) postings.add(key, memory);
    if (memory.kind === "preference" || memory.kind === "constraint") this.#statements.add("~taste", memory);
    if (isStatement(memory.kind) && memory.embedding) this.#statements.add("~any", memory);
    if (!isStatement(memory.kind) && text === memory.text && !TURNING_POINT.test(text)) return;
    for (const [cue, pattern] of CUES)
      if (pattern.test(text) || (cue === "person" && keys.includes("car"))) this.#unfiledUnder(cue).push(memory);
  }

  #unfiledUnder(cue: string): Memory[] {
    const waiting = this.#unfiled.get(cue) ?? [];
    this.#unfiled.set(cue, waiting);
    return waiting;
  }

  for(candidate: Candidate, statement: Statement): Set<Memory> {
    const slots = new Set(statement.values.map(({ slot }) => slot));
    if (statement.claims.some(({ parting, topic }) => parting && topic.core.includes("car"))) slots.add("car");
    const keys = keysOf([...statement.terms, ...statement.claims.flatMap(({ topic }) => topic.activity ?? [])]);
    return new Set([
      ...[...slots].flatMap((slot) => this.#inSlot(slot, candidate, statement)),
      ...sharingMost(this.#statements, keys, candidate, MOST_SHARING_TERMS),
      ...sharingMost(this.#episodes, keys, candidate, MOST_SHARING_TERMS / 4),
      ...closestTo(
        candidate,
        statement.leaning || statement.claims.length > 0 ? this.#statements.near("~any", candidate, VECTOR_REACH) : [],
      ),
      ...(statement.leaning ? this.#statements.near("~taste", candidate, RECENT_TASTES) : []),
    ]);
  }

  /** Statements such as "I live in Lisbon" and "I moved to Porto" share no term, so they are filed by what they fill. */
  #inSlot(slot: string, candidate: Candidate, { values }: Statement): Memory[] {
    if (slot === "attribute" || slot === "measure" || slot === "setting") return [];
    for (const memory of this.#unfiledUnder(cueOf(slot)).splice(0)) {
      const filled = this.#read(memory).values.filter((value) => cueOf(value.slot) === cueOf(slot));
      for (const key of new Set(filled.flatMap((value) => slotKeys(value.slot, value)))) this.#slots.add(key, memory);
    }
    const value = values.find((other) => other.slot === slot) ?? { owner: {} };
    return slotKeys(slot, value).flatMap((key) => this.#slots.near(key, candidate, REACH / 3));
  }
}

function slotKeys(slot: string, { owner }: Pick<Statement["values"][number], "owner">): string[] {
  const names = [owner.name, owner.role].filter((name) => name !== undefined);
  return (names.length > 0 ? names : [""]).map((name) => `${slot} ${name}`);
}

/** The memories that share the most, and the rarest, keys with a candidate. */
function sharingMost(postings: Postings, keys: readonly string[], candidate: Candidate, most: number): Memory[] {
  const rarest = keys.filter((key) => postings.count(key) > 0).sort((a, b) => postings.count(a) - postings.count(b));
  const scores = new Map<Memory, number>();
  for (const key of rarest.slice(0, MOST_KEYS)) {
    const weight = 1 / Math.log(2 + postings.count(key));
    for (const memory of postings.near(key, candidate, REACH)) scores.set(memory, (scores.get(memory) ?? 0) + weight);
  }
  return [...scores]
    .sort((a, b) => b[1] - a[1])
    .slice(0, most)
    .map(([memory]) => memory);
}

function closestTo({ embedding, kind }: Candidate, memories: readonly Memory[]): Memory[] {
  if (!embedding || !isStatement(kind)) return [];
  return memories
    .map((memory) => ({ memory, closeness: memory.embedding ? cosine(embedding, memory.embedding) : 0 }))
    .sort((a, b) => b.closeness - a.closeness)
    .slice(0, MOST_ALIKE)
    .map(({ memory }) => memory);
}
