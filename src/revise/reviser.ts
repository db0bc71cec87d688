import { cosine } from "../domain/embedding.ts";
import { type Candidate, isLessTrusted, type Link, type Memory, type Trust } from "../domain/memory.ts";
import { BARE_CORRECTION, inOrderSaid } from "../domain/revision.ts";
import { DAY } from "../domain/time.ts";
import { corrects, mayCorrect } from "./judge/corrections.ts";
import { judge } from "./judge/judge.ts";
import type { Verdict } from "./judge/verdict.ts";
import { Postings } from "./postings.ts";
import { readStatement } from "./read/read.ts";
import type { Statement } from "./read/statement.ts";
import { paraphrases, repeatsExactly } from "./repeats.ts";
import { mayClaim, Shortlist } from "./shortlist.ts";

/** Cosines mean different things to different models, so only this family's are read. */
const KNOWN_SCALE = /all-MiniLM/;
/** How many of a speaker's units a bare correction can reach back over. */
const CORRECTION_REACH = 3;
const REPEAT_REACH = 4;
const MOST_CACHED_READINGS = 20_000;

interface Party {
  readonly unit: Candidate;
  readonly trust: Trust;
}

/** Finds how a new statement bears on those that a scope already holds. See docs/revision.md. */
export class Reviser {
  /** Filing waits for the first write, which a scope that is only read never makes. */
  readonly #unfiled: Memory[] = [];
  readonly #byText = new Postings();
  readonly #bySpeaker = new Postings();
  readonly #readings = new Map<string, { text: string; statement: Statement }>();
  readonly #shortlist = new Shortlist((memory) => this.#read(memory));

  add(memory: Memory): void {
    this.#unfiled.push(memory);
  }

  /** The links that a candidate would have with the given trust. It is not added. */
  linksFor(candidate: Candidate, trust: Trust, embedder?: string): Link[] {
    this.#file();
    const named = (candidate.evidence.replaces ?? []).map(
      (older): Link => ({ relation: "replaces", newer: candidate.id, older, reason: "written as its correction" }),
    );
    if (candidate.filler) return named;
    const party = { unit: candidate, trust };
    const found = [...this.#exactRepeats(party), ...this.#corrections(party), ...this.#revisions(party, embedder)];
    const byOther = new Map<string, Link>();
    for (const link of [...named, ...found]) {
      const other = link.newer === candidate.id ? link.older : link.newer;
      if (!byOther.has(other)) byOther.set(other, link);
    }
    return [...byOther.values()];
  }

  #file(): void {
    for (const memory of this.#unfiled.splice(0).sort(inOrderSaid)) {
      this.#byText.add(memory.text, memory);
      if (memory.decision.trust === "user") this.#bySpeaker.add(speakerOf(memory), memory);
      this.#shortlist.add(memory);
    }
  }

  #read(unit: Candidate): Statement {
    const known = this.#readings.get(unit.id);
    if (known?.text === unit.text) return known.statement;
    if (this.#readings.size >= MOST_CACHED_READINGS) this.#readings.clear();
    const statement = readStatement(unit);
    this.#readings.set(unit.id, { text: unit.text, statement });
    return statement;
  }

  #exactRepeats({ unit, trust }: Party): Link[] {
    return this.#byText
      .near(unit.text, unit, REPEAT_REACH)
      .filter((other) => isPeer(other, unit, trust) && repeatsExactly(unit, other, () => this.#read(unit)))
      .slice(0, 2)
      .map((other) => inOrder("repeats", unit, other, "the same words"));
  }

  #corrections({ unit, trust }: Party): Link[] {
    if (trust !== "user") return [];
    const { before, after } = this.#bySpeaker.around(speakerOf(unit), unit, CORRECTION_REACH);
    const target = (correction: Candidate, earlier: readonly Candidate[]): Candidate | undefined =>
      mayCorrect(correction)
        ? earlier.find((other) => isSameTalk(correction, other) && corrects(correction, other))
        : undefined;
    const corrected = target(unit, before);
    const later = after.find((other, i) => target(other, [...after.slice(0, i).reverse(), unit]) === unit);
    return [corrected, later].flatMap((other) => (other ? inOrder("replaces", unit, other, BARE_CORRECTION) : []));
  }

  #revisions(party: Party, embedder: string | undefined): Link[] {
    const { unit, trust } = party;
    if (!mayClaim(unit)) return [];
    const statement = this.#read(unit);
    const { claims, values, assignments, leaning, lasting, turns } = statement;
    if (
      claims.length + values.length + assignments.length === 0 &&
      !leaning &&
      !turns &&
      !(lasting && /\d/.test(unit.text))
    )
      return [];
    return [...this.#shortlist.for(unit, statement)].flatMap((other): Link[] => {
      if (other.evidence.id === unit.evidence.id || !sameSpeaker(unit, other)) return [];
      if (
        isPeer(other, unit, trust) &&
        unit.evidence.channel !== "assistant" &&
        paraphrases(unit, other, statement, this.#read(other))
      ) {
        return [inOrder("repeats", unit, other, "the same in other words")];
      }
      const stored = { unit: other, trust: other.decision.trust };
      const [older, newer] = inOrderHeld(unit, other) < 0 ? [party, stored] : [stored, party];
      const comparable =
        KNOWN_SCALE.test(embedder ?? "") && unit.embedding && other.embedding?.length === unit.embedding.length;
      const closeness = comparable ? cosine(unit.embedding, other.embedding) : undefined;
      const found =
        canCompete(older.unit, newer.unit, this.#read(newer.unit).turns) &&
        judge(this.#read(older.unit), this.#read(newer.unit), closeness);
      const verdict = found ? byTrust(found, older, newer) : undefined;
      return verdict ? [{ ...verdict, newer: newer.unit.id, older: older.unit.id }] : [];
    });
  }
}

/** Notes by an agent and words of the assistant are about the scope's user, whatever name they carry. */
function speakerOf({ evidence }: Candidate): string {
  return evidence.channel === "user" ? (evidence.name ?? "") : "";
}

function sameSpeaker(a: Candidate, b: Candidate): boolean {
  return speakerOf(a) === speakerOf(b) || a.evidence.channel !== "user" || b.evidence.channel !== "user";
}

function isPeer(other: Memory, unit: Candidate, trust: Trust): boolean {
  return (
    other.decision.trust === trust &&
    other.evidence.channel === unit.evidence.channel &&
    other.evidence.name === unit.evidence.name
  );
}

function isSameTalk({ evidence: a }: Candidate, { evidence: b }: Candidate): boolean {
  return a.session !== undefined && a.session === b.session ? true : Math.abs(a.at - b.at) <= DAY;
}

function inOrder(relation: Link["relation"], a: Candidate, b: Candidate, reason: string): Link {
  const [older, newer] = inOrderSaid(a, b) < 0 ? [a, b] : [b, a];
  return { relation, newer: newer.id, older: older.id, reason };
}

/** "I moved to Lyon in 2015" is older than "I live in Porto", though it may be said later. */
function inOrderHeld(a: Candidate, b: Candidate): number {
  const heldBy = ({ dates, validFrom, evidence, text }: Candidate): number => {
    const began = /\bsince\b/i.test(text) ? undefined : dates.find(({ from }) => from === validFrom);
    return Math.min(evidence.at, began?.to ?? Infinity);
  };
  const [earlier, later] = inOrderSaid(a, b) < 0 ? [a, b] : [b, a];
  // People go on saying the old thing for a while, so only a long lead turns the order round.
  const predates =
    heldBy(later) + 365 * DAY < heldBy(earlier) ||
    (heldBy(earlier) < earlier.evidence.at && heldBy(later) < heldBy(earlier));
  return (predates ? later : earlier) === a ? -1 : 1;
}

/** A stay in Rome does not end a home in Lisbon, and last week's meeting is not this week's, unless it `turned`. */
function canCompete(older: Candidate, newer: Candidate, turned: boolean): boolean {
  if ((newer.validTo === undefined) !== (older.validTo === undefined) && newer.validTo !== undefined) return false;
  if ((older.validTo ?? Infinity) <= newer.evidence.at) return false;
  const awaited =
    older.dates.length > 0 && older.validFrom === undefined && older.dates.every(({ to }) => to > older.evidence.at);
  return turned || !(awaited && newer.dates.length > 0 && older.dates.every(({ to }) => to + DAY < newer.evidence.at));
}

function byTrust(found: Verdict, older: Party, newer: Party): Verdict | undefined {
  const restated = older.trust === "assistant" || newer.trust === "assistant";
  // An assistant's passage holds much besides, so only a plain conflict touches it, and never one with its own words.
  if (restated && (older.trust === newer.trust || found.reason.startsWith("possibly"))) return undefined;
  if (isLessTrusted(newer.trust, older.trust))
    return { relation: "disputes", reason: "a more trusted source says otherwise" };
  return restated ? { relation: "replaces", reason: "it restates what no longer holds" } : found;
}
