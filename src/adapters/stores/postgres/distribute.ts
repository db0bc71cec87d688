import { sql as raw } from "kysely";
import { MemvouchError } from "../../../domain/errors.ts";
import { SCOPED_TABLES, SHARED_TABLES } from "../sql/tables.ts";
import type { PostgresDatabase } from "./postgres-database.ts";

/** Shards every scoped table by scope, on the same nodes, so that all work on one subject stays on one node. */
export function distributionStatements(schema: string, done: ReadonlySet<string> = new Set()): string[] {
  const [first] = SCOPED_TABLES;
  const isDue = (table: string): boolean => !done.has(table);
  const partnerOf = (table: string): string => (table === first ? "none" : `${schema}.${first}`);
  return [
    ...SCOPED_TABLES.filter(isDue).map(
      (table) =>
        `select create_distributed_table('${schema}.${table}', 'scope', colocate_with => '${partnerOf(table)}')`,
    ),
    ...SHARED_TABLES.filter(isDue).map((table) => `select create_reference_table('${schema}.${table}')`),
    ...truncations(schema),
  ];
}

/** Citus copies rows to the shards and leaves the originals on the coordinator, where no erasure would reach them. */
function truncations(schema: string): string[] {
  return [...SCOPED_TABLES, ...SHARED_TABLES].map(
    (table) => `select truncate_local_data_after_distributing_table('${schema}.${table}')`,
  );
}

/** Returns the statements that it ran. It passes over the tables that are distributed already, and always clears the coordinator's copies. */
export function distribute(database: PostgresDatabase): Promise<string[]> {
  return database.locked("schema", async (sql) => {
    const { rows: citus } = await raw`select 1 from pg_extension where extname = 'citus'`.execute(sql);
    if (citus.length === 0) {
      const message = `${database.name} has no Citus. Install it, run "create extension citus" on the coordinator and its workers, and try again.`;
      throw new MemvouchError("STORE_UNAVAILABLE", message);
    }
    const { rows } = await raw<{ relname: string }>`select relname from pg_dist_partition
      join pg_class on pg_class.oid = logicalrelid where relnamespace = ${database.schema}::regnamespace`.execute(sql);
    const statements = distributionStatements(database.schema, new Set(rows.map(({ relname }) => relname)));
    for (const statement of statements) await raw.raw(statement).execute(sql);
    return statements;
  });
}
