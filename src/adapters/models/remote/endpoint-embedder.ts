import type { Embedder } from "../../../ports/embedder.ts";
import { CoolDown } from "../cool-down.ts";
import { type Prefixes, withPrefixes } from "../prefixes.ts";
import { wholeNumber } from "../whole-number.ts";
import { directionOf, mapWindows, windowsOf } from "../windows.ts";
import { Endpoint, type EndpointOptions } from "./endpoint.ts";
import { isObjection } from "./refusal.ts";

export interface EndpointEmbedderOptions extends EndpointOptions {
  readonly prefixes?: Prefixes;
  /** Asks for shorter vectors, from a model that offers them. */
  readonly dimensions?: number;
  /** A longer text is sent in parts, whose vectors are averaged. */
  readonly windowCharacters?: number;
}

interface Reply {
  readonly data?: readonly ({ readonly index?: number; readonly embedding?: unknown } | null)[];
}

const TIMEOUT_MS = 60_000;
const COOL_DOWN_MS = 15_000;
const BATCH_TEXTS = 64;
/** About 512 tokens of English, the limit of the smaller hosted models. */
const WINDOW_CHARACTERS = 2000;

/** An embedding model behind an OpenAI-compatible API. */
export function endpointEmbedder(options: EndpointEmbedderOptions): Embedder {
  const endpoint = new Endpoint(options, "embeddings", TIMEOUT_MS);
  const windowCharacters = wholeNumber("windowCharacters", options.windowCharacters ?? WINDOW_CHARACTERS);
  const dimensions = options.dimensions === undefined ? undefined : wholeNumber("dimensions", options.dimensions);
  const coolDown = new CoolDown(COOL_DOWN_MS);
  let acceptedBatch = BATCH_TEXTS;

  /** Servers limit a batch differently and do not say how, so a refused one is halved. */
  async function embedAll(inputs: readonly string[]): Promise<Float32Array[]> {
    const vectors: Float32Array[] = [];
    let size = acceptedBatch;
    while (vectors.length < inputs.length) {
      const input = inputs.slice(vectors.length, vectors.length + size);
      try {
        vectors.push(...vectorsIn(await endpoint.post({ input, dimensions }), input.length, endpoint));
      } catch (error) {
        if (!isObjection(error) || input.length === 1) throw error;
        size = Math.ceil(input.length / 2);
      }
    }
    acceptedBatch = size;
    if (vectors.some(({ length }) => length !== vectors[0]?.length))
      throw endpoint.malformed("sent vectors of mixed sizes");
    return vectors;
  }

  return {
    id: withPrefixes(dimensions ? `${endpoint.id}:${dimensions}` : endpoint.id, options.prefixes),
    async embed(texts, purpose): Promise<Float32Array[]> {
      const prefix = options.prefixes?.[purpose] ?? "";
      // Servers refuse an empty input.
      const windows = texts.map((text) =>
        windowsOf([...text], windowCharacters).map((part) => prefix + part.join("") || " "),
      );
      return (await coolDown.guard(() => mapWindows(windows, embedAll))).map(directionOf);
    },
  };
}

function vectorsIn(reply: unknown, count: number, endpoint: Endpoint): Float32Array[] {
  const data = (reply as Reply | undefined)?.data;
  if (!Array.isArray(data) || data.length !== count) throw endpoint.malformed("did not send one vector for each text");
  const byIndex = new Map(data.map((item, position) => [item?.index ?? position, item?.embedding]));
  return data.map((_, index) => {
    const vector: unknown = byIndex.get(index);
    if (Array.isArray(vector) && vector.length > 0 && vector.every(Number.isFinite)) return Float32Array.from(vector);
    throw endpoint.malformed(`sent no list of numbers for text ${index}`);
  });
}
