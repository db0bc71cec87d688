import { sql as raw } from "kysely";
import { MemvouchError } from "../../../domain/errors.ts";
import { groupBy } from "../../../util/group-by.ts";
import type { Database, Sql } from "./database.ts";
import { FORMAT_SETTING } from "./migrations.ts";
import { SqlTransaction } from "./sql-transaction.ts";
import { PRIMARY_KEYS, type Tables } from "./tables.ts";

const PAGE = 1000;

type Row = Record<string, unknown>;

/** Copies every row into an empty database, as of one moment, and all of it or none. */
export function copyDatabase(source: Database, target: Database, onRows: (count: number) => void): Promise<void> {
  return source.snapshot((from) =>
    target.locked("schema", async (to) => {
      if (await to.selectFrom("scopes").select("scope").limit(1).executeTakeFirst()) {
        throw new MemvouchError(
          "CONFLICT",
          "The target already holds memory. Choose an empty one, or merge with export and import.",
        );
      }
      await to.deleteFrom("settings").where("name", "!=", FORMAT_SETTING).execute();
      for (const table of Object.keys(PRIMARY_KEYS) as (keyof Tables)[]) {
        for await (const page of pagesOf(source, from, table)) {
          const rows = page
            .filter((row) => table !== "settings" || row.name !== FORMAT_SETTING)
            .map(({ vector, ...row }) =>
              vector
                ? { ...row, embedding: target.dialect.vectors.encode(source.dialect.vectors.decode(vector)) }
                : row,
            );
          if (table === "lists") await copyChunks(target, to, page as unknown as Tables["lists"][]);
          else if (rows.length > 0)
            await to
              .insertInto(table)
              .values(rows as never)
              .execute();
          onRows(rows.length);
        }
      }
    }),
  );
}

/** Index chunks are written anew and not copied as rows, since each database pads them in its own way. */
async function copyChunks({ dialect }: Database, sql: Sql, rows: readonly Tables["lists"][]): Promise<void> {
  for (const [key, chunks] of groupBy(rows, ({ scope }) => scope))
    await new SqlTransaction(sql, dialect, { key, tenant: "" }).putChunks(chunks, "replace");
}

async function* pagesOf({ dialect: { vectors } }: Database, sql: Sql, table: keyof Tables): AsyncGenerator<Row[]> {
  const columns: readonly string[] = PRIMARY_KEYS[table];
  const key = raw.join(columns.map(raw.ref));
  let all = sql.selectFrom(table).selectAll().orderBy(key).limit(PAGE);
  // SQLite keeps emptied rows, under no scope.
  if (table === "memories") all = all.select(vectors.read.as("vector")).where(raw<boolean>`scope != ''`);
  for (let page = all; ; ) {
    const rows: Row[] = await page.execute();
    const last = rows.at(-1);
    if (!last) return;
    yield rows;
    page = all.where(raw<boolean>`(${key}) > (${raw.join(columns.map((column) => last[column]))})`);
  }
}
