import { sql as raw } from "kysely";
import { COLUMN } from "../../../ports/lookup.ts";
import type { Dialect } from "../sql/database.ts";

// `secure_delete` clears whatever is deleted, but not the copies of rows that SQLite leaves behind when it rebalances a table's
// pages. So private bytes are kept where no rebalancing reaches: in tables whose rows are only appended and emptied, and on
// overflow pages.

/** The scope of a memory's row once it has been emptied. */
export const EMPTIED = "";
/** The most of a row that stays on its own page, in a table with no rowid and pages of 4,096 bytes. */
const LOCAL_BYTES = 1002;

export const SQLITE: Dialect = {
  vectors: {
    type: "blob",
    read: raw`embedding`,
    encode: ({ buffer, byteOffset, length }) => new Uint8Array(buffer, byteOffset, length),
    decode: (value) => {
      const { buffer, byteOffset, length } = value as Uint8Array;
      return new Int8Array(buffer, byteOffset, length);
    },
  },
  bytes: "blob",
  keyedTable: raw`without rowid`,
  among: (value, values) => raw`${value} in (select value from json_each(${JSON.stringify(values)}))`,
  chunkRows(chunks) {
    const rows = chunks.map(({ key, chunk, width, bytes }) => [
      key,
      chunk,
      width,
      Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("hex"),
    ]);
    // Postings this wide have sign bits, which tell something of a text. The padding pushes them onto overflow pages.
    const padding = raw`case when value ->> 2 > ${raw.lit(COLUMN.signs)} then zeroblob(${raw.lit(LOCAL_BYTES)}) end`;
    return raw`value ->> 0, value ->> 1, value ->> 2, ${padding}, unhex(value ->> 3) from json_each(${JSON.stringify(rows)}) where true`;
  },
  joinBytes: (first, second) => raw`cast(${first} || ${second} as blob)`,
  async deleteMemories(sql, which) {
    const emptied = {
      scope: EMPTIED,
      seq: raw<number>`rowid`,
      start: 0,
      outcome: raw<never>`''`,
      detail: "",
      embedding: null,
    };
    await sql.updateTable("memories").set(emptied).where(which).execute();
  },
};
