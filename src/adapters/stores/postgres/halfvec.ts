import { sql } from "kysely";
import type { Embedding } from "../../../vectors/embedding.ts";
import type { VectorColumn } from "../sql/database.ts";

/** A half-precision float: a sign, five bits of exponent and ten of fraction. Every embedding value is exact in one. */
function fromHalf(bits: number): number {
  const exponent = (bits >> 10) & 0x1f;
  const size = exponent === 0 ? 0 : (0x400 | (bits & 0x3ff)) * 2 ** (exponent - 25);
  return bits & 0x8000 ? -size : size;
}

const VALUES = Int8Array.from({ length: 0x10000 }, (_, bits) => fromHalf(bits));
/** pgvector's binary form starts with the number of dimensions and an unused field, of two bytes each. */
const HEADER_BYTES = 4;

/**
 * pgvector's half-precision type, in the schema that the extension is in, which need not be on the search path.
 * It is read in its binary form, which is many times quicker to parse than its text.
 */
export function halfvecIn(schema: string): VectorColumn {
  const encode = (embedding: Embedding): string => `[${embedding.join(",")}]`;
  return {
    type: sql`${sql.id(schema)}.halfvec`,
    read: sql`${sql.id(schema)}.halfvec_send(embedding)`,
    encode,
    cosineWith: (direction) =>
      sql`1 - (embedding operator(${sql.id(schema)}.<=>) ${encode(direction)}::${sql.id(schema)}.halfvec)`,
    decode(value) {
      const bytes = value as Buffer;
      const embedding = new Int8Array((bytes.length - HEADER_BYTES) / 2);
      for (let i = 0; i < embedding.length; i++)
        embedding[i] = VALUES[bytes.readUInt16BE(HEADER_BYTES + 2 * i)] as number;
      return embedding;
    },
  };
}
