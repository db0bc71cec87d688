import { sql as raw } from "kysely";
import type { Dialect } from "../sql/database.ts";
import { halfvecIn } from "./halfvec.ts";

/** `schema` is where pgvector is. */
export function postgresDialect(schema: string): Dialect {
  return {
    vectors: halfvecIn(schema),
    bytes: "bytea",
    keyedTable: raw``,
    among: (value, values) => raw`${value} = any(${values})`,
    chunkRows(chunks) {
      const [keys, numbers, widths, bytes] = (["key", "chunk", "width", "bytes"] as const).map((name) =>
        chunks.map((chunk) => chunk[name]),
      );
      const rows = raw`unnest(${keys}::bigint[], ${numbers}::integer[], ${widths}::integer[], ${bytes}::bytea[])`;
      return raw`key, chunk, width, null::bytea, bytes from ${rows} as given (key, chunk, width, bytes)`;
    },
    joinBytes: (first, second) => raw`${first} || ${second}`,
    async deleteMemories(sql, which) {
      await sql.deleteFrom("memories").where(which).execute();
    },
  };
}
