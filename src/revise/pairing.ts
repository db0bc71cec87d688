import type { Candidate } from "../domain/memory.ts";
import { inOrderSaid } from "../domain/revision.ts";
import { type Place, placeOf, seqOf } from "../indexing/postings.ts";
import { pace } from "../util/pace.ts";
import { dot, squaredLength, toDirection } from "../vectors/vector.ts";
import { excerptOf, type Surroundings } from "./excerpt.ts";
import { type Lookout, type Screen, TRAINED_AMONG } from "./screen.ts";
import { keysOf, type LookupKeys, type Nominee, type Shortlist } from "./shortlist.ts";
import { canCompete, inOrderHeld, isSameTalk } from "./timing.ts";

/** A new unit and another that it may bear on. */
export interface Pairing {
  readonly arrival: Candidate;
  readonly older: Candidate;
  readonly newer: Candidate;
  /** About the log odds that a comparison finds something. */
  readonly promise: number;
  /** Whether a bare correction could reach from the one to the other. */
  readonly isAdjacent: boolean;
}

/** Where pairs are looked for. */
export interface PairingContext {
  readonly shortlists: readonly Shortlist[];
  readonly surroundings: Surroundings;
  readonly screen: Screen;
  /** Whether the unit at a place was there when `arrival` came. */
  readonly precedes: (other: Place, arrival: Candidate) => boolean;
}

/** What each sign adds to a pair's promise. */
const WEIGHTS = { sharedTerms: 1, sharesSlot: 3, isAdjacent: 2 };
const LONGEST_BARE_CORRECTION = 40;
/** How many of a speaker's units a bare correction can reach back over. */
const JUST_SAID = 3;
const MOST_NEIGHBOURS = 4;

/** Pairs new units with the memories that they may revise, or be revised by. */
export class Pairer {
  readonly #context: PairingContext;
  /** Among few memories, each is likelier to be the one that is meant. */
  readonly #prior: number;
  readonly #keys = new Map<Candidate, LookupKeys>();
  readonly #lookouts = new Map<Candidate, Lookout | undefined>();

  constructor(context: PairingContext) {
    this.#context = context;
    const memories = context.shortlists.reduce((sum, shortlist) => sum + shortlist.size(TRAINED_AMONG), 1);
    this.#prior = Math.max(0, Math.log(TRAINED_AMONG / memories));
  }

  async prepare(arrivals: readonly Candidate[]): Promise<void> {
    const keys: LookupKeys[] = [];
    for (const arrival of arrivals) {
      keys.push(this.#keysOf(arrival));
      await pace();
    }
    for (const shortlist of this.#context.shortlists) await shortlist.prepare(keys);
  }

  async pairingsOf(arrival: Candidate): Promise<Pairing[]> {
    const { shortlists } = this.#context;
    const search = {
      direction: this.#lookoutOf(arrival)?.direction,
      rarity: (term: string): number => 1 / Math.log2(1 + shortlists.reduce((sum, list) => sum + list.count(term), 0)),
      admits: (other: Candidate): boolean => this.#admits(other, arrival),
      mayAdmit: (place: Place): boolean =>
        seqOf(place) !== arrival.evidence.seq && this.#context.precedes(place, arrival),
    };
    const [nominees, around] = await Promise.all([
      this.#fromEach((shortlist) => shortlist.nominate(arrival, this.#keysOf(arrival), search)),
      this.#fromEach((shortlist) => shortlist.around(arrival, JUST_SAID)),
    ]);
    const before = around.sort(inOrderSaid).filter((other) => inOrderSaid(other, arrival) < 0);
    const nearest = [...before.slice(-JUST_SAID), ...around.slice(before.length, before.length + JUST_SAID)];
    const justSaid = new Set(nearest.filter(search.admits));
    return [
      ...nominees.map((nominee) => this.#pair(arrival, nominee, justSaid.delete(nominee.unit))),
      ...Array.from(justSaid, (unit) => this.pairingWith(arrival, unit, true)),
    ].filter((pairing) => pairing !== undefined);
  }

  /** What is most like a statement that has changed may have changed with it. */
  async pairingsNear({ arrival, older, promise }: Pairing): Promise<Pairing[]> {
    const { vector } = this.#keysOf(older);
    if (!vector || older.id === arrival.id) return [];
    const search = {
      admits: (other: Candidate): boolean => this.#admits(other, arrival),
      mayAdmit: (place: Place): boolean => place !== placeOf(older) && this.#context.precedes(place, arrival),
    };
    return (await this.#fromEach((shortlist) => shortlist.nearest(vector, MOST_NEIGHBOURS, search)))
      .flatMap((unit) => this.pairingWith(arrival, unit) ?? [])
      .map((pairing) => ({ ...pairing, promise: Math.max(pairing.promise, (pairing.promise + promise) / 2) }));
  }

  async #fromEach<T>(find: (shortlist: Shortlist) => Promise<T[]>): Promise<T[]> {
    return (await Promise.all(this.#context.shortlists.map(find))).flat();
  }

  pairingWith(arrival: Candidate, unit: Candidate, isJustSaid = false): Pairing | undefined {
    return this.#pair(arrival, { unit, sharedTerms: 0, sharesSlot: false }, isJustSaid);
  }

  #admits(other: Candidate, arrival: Candidate): boolean {
    const [a, b] = [other.evidence, arrival.evidence];
    // Notes by an agent and words of the assistant are about the scope's user, whatever name they carry.
    const isOneSpeaker = a.channel !== "user" || b.channel !== "user" || a.name === b.name;
    const isAssistantAlone = a.channel === "assistant" && b.channel === "assistant";
    return (
      isOneSpeaker && !isAssistantAlone && other.id !== arrival.id && this.#context.precedes(placeOf(other), arrival)
    );
  }

  #pair(arrival: Candidate, { unit, sharedTerms, sharesSlot }: Nominee, isJustSaid: boolean): Pairing | undefined {
    const [older, newer] = inOrderHeld(arrival, unit);
    const isAdjacent = isJustSaid && isSameTalk(older, newer);
    const mayBeBare = isAdjacent && newer.text.length <= LONGEST_BARE_CORRECTION;
    // Within a message only a bare correction counts: a story may well tell of one thing and then of another.
    if (
      older.text === newer.text ||
      !canCompete(older, newer) ||
      (older.evidence.id === newer.evidence.id && !mayBeBare)
    )
      return undefined;
    const { vector } = this.#keysOf(older);
    const lookout = this.#lookoutOf(newer);
    const byMeaning =
      lookout && vector ? lookout.bias + dot(lookout.direction, vector) / Math.sqrt(squaredLength(vector) || 1) : 0;
    const promise =
      this.#prior +
      byMeaning +
      WEIGHTS.sharedTerms * sharedTerms +
      WEIGHTS.sharesSlot * Number(sharesSlot) +
      WEIGHTS.isAdjacent * Number(mayBeBare);
    return { arrival, older, newer, promise, isAdjacent };
  }

  #keysOf(unit: Candidate): LookupKeys {
    const keys = this.#keys.get(unit) ?? keysOf(excerptOf([unit], this.#context.surroundings));
    this.#keys.set(unit, keys);
    return keys;
  }

  #lookoutOf(unit: Candidate): Lookout | undefined {
    const { vector } = this.#keysOf(unit);
    const lookout = this.#lookouts.get(unit) ?? (vector && this.#context.screen(toDirection(vector)));
    this.#lookouts.set(unit, lookout);
    return lookout;
  }
}
