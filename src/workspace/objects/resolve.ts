import { SELF } from "../../domain/proposal.ts";
import type { Instance } from "./instance.ts";
import { cuesOf, type Reference, ROLE_TERMS } from "./reference.ts";

export interface RankedInstance extends Instance {
  /** From 0 to 1: how much of the request it accounts for. */
  readonly score: number;
  /** What it was matched on. */
  readonly because: readonly string[];
}

export interface Resolution {
  /** "ambiguous": several fit about equally, or the best does not fit all that was asked. Ask the user. */
  readonly status: "resolved" | "ambiguous" | "none";
  /** The best first. */
  readonly candidates: RankedInstance[];
}

/** For a word that no object has, the words that memory ties it to: "Ines" to "sister". */
export type Associations = ReadonlyMap<string, ReadonlySet<string>>;

/** The lead and the score that the best candidate needs in order to be chosen without asking the user. */
const CLEAR = { lead: 0.1, score: 0.75 };
const INDIRECT = 0.8;
const ANOTHERS = 0.7;

/** The words that describe a thing now, each with the record that it comes from. */
export function descriptorsOf(instance: Instance, all: readonly Instance[]): Map<string, string> {
  const { name, aliases, attributes, owner = SELF, meaning, lastSeen } = instance;
  const traits = new Map<string, string>();
  const add = (text: string, source: string, holds = (_cue: string): boolean => true): void => {
    for (const cue of cuesOf(text)) if (!traits.has(cue) && holds(cue)) traits.set(cue, source);
  };
  for (const word of [name, ...aliases]) add(word, `name: ${word}`);
  for (const [key, value] of Object.entries(attributes)) add(`${value} ${key}`, `${key}: ${value}`);
  if (owner !== SELF) add(owner, `owner: ${owner}`);
  for (const { text, at } of meaning) add(text, `meaning: ${text}`, (cue) => !isTakenOver(cue, at, instance, all));
  if (lastSeen) add(lastSeen.place, `last seen: ${lastSeen.place}`);
  return traits;
}

/** Whether another of its sort has since become "the usual one". */
function isTakenOver(
  cue: string,
  since: string,
  { id, name, owner = SELF }: Instance,
  all: readonly Instance[],
): boolean {
  if (!ROLE_TERMS.includes(cue)) return false;
  const isRival = (other: Instance): boolean =>
    other.id !== id && other.name === name && (other.owner ?? SELF) === owner;
  return all
    .filter(isRival)
    .some(({ meaning }) =>
      meaning.some(({ text, at }) => Date.parse(at) > Date.parse(since) && cuesOf(text).includes(cue)),
    );
}

export function rank(reference: Reference, all: readonly Instance[], associations: Associations): Resolution {
  const namesOf = ({ name, aliases }: Instance): string[] =>
    [name, ...aliases].flatMap((word) => cuesOf(word).slice(-1));
  const names = new Set(all.flatMap(namesOf));
  const unwanted = [...reference.unwanted].filter((cue) => !reference.wanted.has(cue));
  const named = all.filter((instance) => namesOf(instance).some((cue) => reference.wanted.has(cue)));
  const candidates = (named.length > 0 ? named : all).flatMap((instance) => {
    const traits = descriptorsOf(instance, all);
    // "Not the blue mug" rules out what is blue, and not every mug.
    const described = unwanted.filter((cue) => !names.has(cue));
    const excluding = described.length > 0 ? described : unwanted;
    if (excluding.length > 0 && excluding.every((cue) => traits.has(cue))) return [];
    return scored(instance, traits, reference, associations) ?? [];
  });
  return resolutionOf(candidates, CLEAR);
}

function scored(
  instance: Instance,
  traits: ReadonlyMap<string, string>,
  { wanted, isOwn }: Reference,
  associations: Associations,
): RankedInstance | undefined {
  const because = new Set<string>();
  let matched = 0;
  for (const cue of wanted) {
    const isAbout = (other: string): boolean => !wanted.has(other) && /^(meaning|owner)/.test(traits.get(other) ?? "");
    const through = traits.has(cue) ? cue : [...(associations.get(cue) ?? [])].find(isAbout);
    if (through === undefined) continue;
    matched += through === cue ? 1 : INDIRECT;
    because.add(traits.get(through) as string);
  }
  if (matched === 0) return undefined;
  const isAnothers = isOwn && (instance.owner ?? SELF) !== SELF;
  return { ...instance, score: (matched / wanted.size) * (isAnothers ? ANOTHERS : 1), because: [...because] };
}

/** A thing that is gone ranks below any that fits equally well, and is never chosen without asking. */
export function resolutionOf(ranked: readonly RankedInstance[], clear: typeof CLEAR): Resolution {
  const candidates = ranked.toSorted((a, b) => b.score - a.score || Number(a.gone) - Number(b.gone));
  const [best] = candidates;
  if (!best) return { status: "none", candidates };
  const rival = candidates.slice(1).find(({ gone }) => !gone);
  const isClear = !best.gone && best.score >= clear.score && best.score - (rival?.score ?? 0) >= clear.lead;
  return { status: isClear ? "resolved" : "ambiguous", candidates };
}
