import type { Memory } from "../../domain/memory.ts";
import { speakerOf } from "../../indexing/voice.ts";
import { COLUMN, TAG } from "../../ports/lookup.ts";
import type { Embedding } from "../../vectors/embedding.ts";
import {
  addScaled,
  dot,
  innerProduct,
  meanDirection,
  squaredLength,
  toDirection,
  without,
} from "../../vectors/vector.ts";
import type { Dialogue } from "./dialogue.ts";
import type { SearchIndex } from "./search-index.ts";
import type { Speaker } from "./speakers.ts";

const SAMPLE = 512;
/** With this many vectors to go by, half of what they have in common is taken out. */
const HALF_TRUSTED_SAMPLE = 24;

interface Background {
  /** How many units it was sampled from. */
  readonly size: number;
  readonly centre: Float32Array;
  /** The share of the centre that is taken out. */
  readonly trust: number;
  /** How long a vector of length 1 typically is without it. */
  readonly spread: number;
}

/**
 * Similarity to a query once what all of a scope's texts share is taken out: their style, their speaker's name, the
 * bias of the model. What is left is near 0 for an unrelated text, whichever model made the vectors.
 */
export class Meaning {
  readonly direction: Float32Array;
  readonly #background: Background;
  readonly #similarities = new Map<Memory, number>();

  private constructor(background: Background, vector: Float32Array) {
    this.#background = background;
    this.direction = toDirection(without(vector, background.centre, background.trust));
  }

  /** Given a speaker, the mean that is subtracted is that of the speaker's units alone. */
  static async of(embedding: Embedding, index: SearchIndex, speaker?: Speaker): Promise<Meaning> {
    return new Meaning(await backgroundOf(index, speaker?.id, embedding.length), toDirection(embedding));
  }

  /** The same measure, of similarity to a weighted mix of units. */
  like(units: readonly Memory[], weights: readonly number[]): Meaning {
    const mix = new Float32Array(this.direction.length);
    for (const [at, { embedding }] of units.entries())
      if (embedding?.length === mix.length) addScaled(mix, embedding, (weights[at] as number) / lengthOf(embedding));
    return new Meaning(this.#background, mix);
  }

  /** Undefined for a unit that has no vector. */
  similarity(unit: Memory): number | undefined {
    const { embedding } = unit;
    if (embedding?.length !== this.direction.length) return undefined;
    const similarity =
      this.#similarities.get(unit) ??
      Math.min(1, dot(this.direction, embedding) / lengthOf(embedding) / this.#background.spread);
    this.#similarities.set(unit, similarity);
    return similarity;
  }
}

function lengthOf(embedding: Embedding): number {
  return Math.sqrt(squaredLength(embedding)) || 1;
}

/** Each is kept with how far the list of units went when it was last known to hold. */
const backgrounds = new WeakMap<Dialogue, Map<number | undefined, Background & { length: number }>>();

async function backgroundOf(index: SearchIndex, speaker: number | undefined, dimensions: number): Promise<Background> {
  const { units, dialogue } = index;
  const bySpeaker = backgrounds.get(dialogue) ?? new Map<number | undefined, Background & { length: number }>();
  backgrounds.set(dialogue, bySpeaker);
  const known = bySpeaker.get(speaker);
  const { length } = units;
  if (known?.length === length) return known;

  const isMember = (at: number): boolean =>
    units.has(at, TAG.embedded) &&
    index.mayHold(at) &&
    (speaker === undefined || speakerOf(units.column(at, COLUMN.voice)) === speaker);
  const members = units.take(0, 1, length, isMember);
  // A large scope's last few units are left out, so that one sample serves while it grows by up to a sixteenth.
  const grain = members.length <= SAMPLE ? 1 : 2 ** (Math.floor(Math.log2(members.length)) - 4);
  const size = members.length - (members.length % grain);
  const count = Math.min(size, SAMPLE);
  const sample = Array.from({ length: count }, (_, n) =>
    units.place(members[Math.floor((n * size) / count)] as number),
  );
  let centre = known?.size === size ? known.centre : undefined;
  if (!centre) {
    const vectors = await index.lookup.vectors(sample);
    centre =
      size > 0
        ? meanDirection(sample.flatMap((place) => [vectors.get(place)].filter((vector) => vector !== undefined)))
        : new Float32Array(dimensions);
  }
  const trust = size / (size + HALF_TRUSTED_SAMPLE);
  const background = { size, length, centre, trust, spread: Math.sqrt(1 - trust * innerProduct(centre, centre)) };
  bySpeaker.set(speaker, background);
  return background;
}
