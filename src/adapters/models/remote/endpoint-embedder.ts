import type { Embedder } from "../../../ports/embedder.ts";
import { CoolDown } from "../cool-down.ts";
import { type Prefixes, withPrefixes } from "../prefixes.ts";
import { wholeNumber } from "../whole-number.ts";
import { directionOf, mapWindows, windowsOf } from "../windows.ts";
import { Endpoint, type EndpointOptions } from "./endpoint.ts";
import { isObjection, parseJson, Refusal } from "./refusal.ts";
import { withRetries } from "./retry.ts";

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
/** A text this short is not refused for its length. */
const SHORT_CHARACTERS = 32;

/** An embedding model behind an OpenAI-compatible API. */
export function endpointEmbedder(options: EndpointEmbedderOptions): Embedder {
  const endpoint = new Endpoint(options, "embeddings", TIMEOUT_MS);
  const windowCharacters = wholeNumber("windowCharacters", options.windowCharacters ?? WINDOW_CHARACTERS);
  const dimensions = options.dimensions === undefined ? undefined : wholeNumber("dimensions", options.dimensions);
  // A 500 may be caused by a single text, so it starts no cool-down that would fail other callers.
  const coolDown = new CoolDown(COOL_DOWN_MS, (error) => !(error instanceof Refusal && error.status === 500));
  let batchTexts = BATCH_TEXTS;
  let textsHalved = 0;

  async function post(texts: readonly string[], prefix: string): Promise<Float32Array[]> {
    // Servers refuse an empty input.
    const body = JSON.stringify({
      model: endpoint.model,
      input: texts.map((text) => prefix + text || " "),
      dimensions,
    });
    return vectorsIn(
      parseJson(await withRetries(endpoint, (signal) => endpoint.send(body, signal))),
      texts.length,
      endpoint,
    );
  }

  /** Servers limit batches and texts differently and do not say how, so what is refused is halved. */
  async function embedBatch(texts: readonly string[], prefix: string): Promise<Float32Array[]> {
    try {
      return await post(texts, prefix);
    } catch (error) {
      const [text = ""] = texts;
      if (!isObjection(error) || (texts.length === 1 && text.length <= SHORT_CHARACTERS)) throw error;
      if (texts.length === 1) {
        textsHalved += 1;
        return [directionOf(await embedAll(partsOf(text, Math.ceil([...text].length / 2)), prefix))];
      }
      const [half, before] = [Math.ceil(texts.length / 2), textsHalved];
      const vectors = await embedAll(texts, prefix, half);
      if (textsHalved === before) batchTexts = Math.min(batchTexts, half);
      return vectors;
    }
  }

  async function embedAll(texts: readonly string[], prefix: string, most = BATCH_TEXTS): Promise<Float32Array[]> {
    const vectors: Float32Array[] = [];
    while (vectors.length < texts.length) {
      const batch = texts.slice(vectors.length, vectors.length + Math.min(most, batchTexts));
      vectors.push(...(await embedBatch(batch, prefix)));
    }
    if (vectors.some(({ length }) => length !== vectors[0]?.length))
      throw endpoint.malformed("sent vectors of mixed sizes");
    return vectors;
  }

  return {
    id: withPrefixes(dimensions ? `${endpoint.id}:${dimensions}` : endpoint.id, options.prefixes),
    async embed(texts, purpose): Promise<Float32Array[]> {
      const windows = texts.map((text) => partsOf(text, windowCharacters));
      const embed = (parts: string[]): Promise<Float32Array[]> => embedAll(parts, options.prefixes?.[purpose] ?? "");
      return (await coolDown.guard(() => mapWindows(windows, embed))).map(directionOf);
    },
  };
}

function partsOf(text: string, characters: number): string[] {
  return windowsOf([...text], characters).map((part) => part.join(""));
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
