import { sql } from "kysely";
import { fromHalf } from "../../../util/half.ts";
import type { Embedding } from "../../../vectors/embedding.ts";
import type { VectorColumn } from "../sql/database.ts";

/** Every value of an embedding is exact at half precision. */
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
