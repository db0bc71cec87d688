import { z } from "zod";
import { nameSchema, timeSchema } from "../../domain/input.ts";
import { LIMITS } from "../../index.ts";
import type { Basis } from "./evidence.ts";

const phrases = z.array(nameSchema).max(LIMITS.listLength);

export const observationSchema = z
  .strictObject({
    name: nameSchema.describe('What sort of thing it is: "mug"'),
    aliases: phrases.describe('Other words for it: "cup"'),
    attributes: z.record(nameSchema, nameSchema.nullable()).describe("Merged into those it has; null removes one"),
    owner: nameSchema.describe('"self", or another person'),
    meaning: phrases.nullable().describe('Added to what it means to the user: "my usual mug"; null clears that'),
    place: nameSchema.describe("Where it was seen"),
    at: timeSchema.describe("When, if not at the time of the message"),
    gone: z.boolean().describe("Whether it has been broken, lost or given away"),
  })
  .partial();
export type ObservationInput = z.input<typeof observationSchema>;

export type ObjectObservation = z.output<typeof observationSchema> & { readonly object: string; readonly basis: Basis };

export interface Sighting {
  readonly place: string;
  readonly at: string;
  readonly evidence: string;
}

/** One particular thing, as its observations add up. */
export interface Instance {
  readonly id: string;
  name: string;
  aliases: string[];
  attributes: Record<string, string>;
  owner?: string;
  meaning: { readonly text: string; readonly at: string; readonly evidence: string }[];
  gone: boolean;
  /** Where it has been, oldest first. */
  readonly trajectory: Sighting[];
  lastSeen?: Sighting;
  /** The messages that it is known from. */
  readonly evidence: string[];
}

/** Adds observations up in the order that they were made, whatever the order in which they arrived. */
export function instancesOf(observations: readonly ObjectObservation[]): Instance[] {
  const timeOf = ({ at, basis }: ObjectObservation): string => at ?? basis.at;
  const instances = new Map<string, Instance>();
  for (const observation of observations.toSorted((a, b) => Date.parse(timeOf(a)) - Date.parse(timeOf(b)))) {
    const instance = instances.get(observation.object) ?? blank(observation.object);
    instances.set(instance.id, instance);
    apply(instance, observation, timeOf(observation));
  }
  // An instance has no name if the message that introduced it is gone, and is then left out.
  return [...instances.values()].filter(({ name }) => name !== "");
}

function blank(id: string): Instance {
  return { id, name: "", aliases: [], attributes: {}, meaning: [], gone: false, trajectory: [], evidence: [] };
}

function apply(instance: Instance, observation: ObjectObservation, at: string): void {
  const { name, aliases = [], attributes, owner, meaning = [], place, gone } = observation;
  const { evidence } = observation.basis;
  const merged = Object.entries({ ...instance.attributes, ...attributes });
  instance.name = name ?? instance.name;
  instance.aliases = [...new Set([...instance.aliases, ...aliases])];
  instance.attributes = Object.fromEntries(merged.filter((entry): entry is [string, string] => entry[1] !== null));
  instance.owner = owner ?? instance.owner;
  instance.meaning = meaning === null ? [] : [...instance.meaning, ...meaning.map((text) => ({ text, at, evidence }))];
  instance.gone = gone ?? instance.gone;
  if (place !== undefined) {
    instance.lastSeen = { place, at, evidence };
    instance.trajectory.push(instance.lastSeen);
  }
  if (!instance.evidence.includes(evidence)) instance.evidence.push(evidence);
}
