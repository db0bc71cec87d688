import { createHash } from "node:crypto";
import { z } from "zod";
import { filledTextSchema, messageSchema, parseInput } from "../../domain/input.ts";
import { type Access, MemvouchError, type Message, type ScopedMemory } from "../../index.ts";
import type { ImageEmbedder } from "../../ports/image-embedder.ts";
import { termsOf } from "../../text/terms/terms.ts";
import { likeness, type StoredVector, toStoredVector } from "../vector.ts";
import { type Basis, basisOf, checker } from "./evidence.ts";
import { checkImage, fromLetters, toLetters } from "./image-bytes.ts";

const RECORDS = "memvouch/images";
const BYTES = "memvouch/image-bytes";
const captionSchema = filledTextSchema(2000);
const attachmentsSchema = z
  .array(z.strictObject({ data: z.instanceof(Uint8Array), caption: captionSchema.optional() }))
  .max(20);

export interface ImageOptions {
  /** For look-up by image. */
  readonly imageEmbedder?: ImageEmbedder;
  /** Asks a vision model about an image that came with no caption. */
  readonly describe?: (image: { data: Uint8Array; mediaType: string }) => Promise<string>;
  readonly access?: Access;
}

export type MessageWithImages = Message & { readonly images: readonly { data: Uint8Array; caption?: string }[] };

export type StoredImage = {
  /** The SHA-256 of its bytes. */
  readonly id: string;
  readonly mediaType: string;
  readonly caption?: string;
  readonly captionBy?: "caller" | "model";
  /** The message that carried it. */
  readonly evidence: string;
};

type ImageRecord = { readonly image: StoredImage; readonly basis: Basis; readonly vector?: StoredVector };

/** The images that messages have carried. Each is erased with its message. */
export interface Images {
  remember(message: MessageWithImages): Promise<{ evidence: string; images: StoredImage[] }>;
  get(id: string): Promise<(StoredImage & { data: Uint8Array }) | undefined>;
  /** Looks up by caption, or by likeness to the bytes of another image. The best come first. */
  search(query: string | Uint8Array, limit?: number): Promise<(StoredImage & { score: number })[]>;
}

export function images(scope: ScopedMemory, { imageEmbedder, describe, access = {} }: ImageOptions = {}): Images {
  const records = async (): Promise<ImageRecord[]> =>
    (await scope.notes.list(RECORDS)).items.map(({ value }) => value as ImageRecord);
  const vectorOf = async (data: Uint8Array): Promise<StoredVector | undefined> =>
    imageEmbedder && toStoredVector(imageEmbedder.id, await imageEmbedder.embed(data));

  async function scorer(query: string | Uint8Array): Promise<(record: ImageRecord) => number> {
    if (typeof query === "string") {
      const wanted = new Set(termsOf(query));
      return ({ image }) =>
        new Set(termsOf(image.caption ?? "").filter((t) => wanted.has(t))).size / (wanted.size || 1);
    }
    checkImage(query);
    const [id, vector] = [digestOf(query), await vectorOf(query)];
    return (record) => (record.image.id === id ? 1 : likeness(record.vector, vector));
  }

  return {
    async remember({ images: given, ...rest }) {
      const message = parseInput(messageSchema, rest, "message");
      const attached = parseInput(attachmentsSchema, given, "images").map((each) => ({
        ...each,
        ...checkImage(each.data),
      }));
      // Every check and model call comes first, so that a failure leaves nothing behind.
      const prepared = [];
      for (const { data, mediaType, caption } of attached) {
        const described = caption === undefined ? (await describe?.({ data, mediaType }))?.slice(0, 2000) : undefined;
        const captionBy = caption ? ("caller" as const) : described ? ("model" as const) : undefined;
        const image = { id: digestOf(data), mediaType, caption: caption ?? described, captionBy };
        prepared.push({ data, image, vector: await vectorOf(data) });
      }
      // A model's caption stays out of the message: it can repeat text that was planted in the picture.
      const captions = attached.flatMap(({ caption }) => (caption ? `Image: ${caption}` : []));
      const content = [message.content, ...captions].join("\n").trim() || "(image)";
      const basis = await basisOf(scope, { ...message, content });
      const stored: StoredImage[] = [];
      for (const { data, image: described, vector } of prepared) {
        const image = { ...described, evidence: basis.evidence };
        const note = { key: keyOf(image), cites: [basis.evidence] };
        if (!(await scope.notes.get({ collection: RECORDS, key: note.key }))) {
          await scope.notes.set({ ...note, collection: BYTES, value: { letters: toLetters(data) } });
          await scope.notes.set({ ...note, collection: RECORDS, value: { image, basis, vector } as ImageRecord });
        }
        stored.push(image);
      }
      return { evidence: basis.evidence, images: stored };
    },
    async get(id) {
      const standing = checker(scope, access);
      for (const { image, basis } of await records()) {
        if (image.id !== id || !(await standing(basis))) continue;
        const note = await scope.notes.get({ collection: BYTES, key: keyOf(image) });
        if (!note) continue;
        const data = fromLetters(String(note.value.letters));
        if (digestOf(data) === id) return { ...image, data };
        throw new MemvouchError("STORE_DAMAGED", `The bytes of the image ${id} have changed. Restore a backup.`);
      }
      return undefined;
    },
    async search(query, limit = 10) {
      const scoreOf = await scorer(query);
      const scored = (await records()).map((record) => ({ ...record, score: scoreOf(record) }));
      const standing = checker(scope, access);
      const found = [];
      for (const { image, basis, score } of scored.sort((a, b) => b.score - a.score)) {
        if (score <= 0 || found.length >= limit) break;
        if (await standing(basis)) found.push({ ...image, score });
      }
      return found;
    },
  };
}

function digestOf(data: Uint8Array): string {
  return createHash("sha256").update(data).digest("hex");
}

/** Each message has a copy of its own, so that erasing one does not take the image from another. */
function keyOf({ id, evidence }: StoredImage): string {
  return `${id}:${evidence}`;
}
