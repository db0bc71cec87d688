import { sql as raw } from "kysely";
import { MemvouchError } from "../../../domain/errors.ts";
import { SCOPED_TABLES, SHARED_TABLES } from "../sql/tables.ts";
import type { PostgresDatabase } from "./postgres-database.ts";

/** Shards every scoped table by scope, on the same nodes, so that all work on one subject stays on one node. */
export function distributionStatements(schema: string): string[] {
  const [first, ...others] = SCOPED_TABLES.map((table) => `'${schema}.${table}'`);
  return [
    `select create_distributed_table(${first}, 'scope', colocate_with => 'none')`,
    ...others.map((table) => `select create_distributed_table(${table}, 'scope', colocate_with => ${first})`),
    ...SHARED_TABLES.map((table) => `select create_reference_table('${schema}.${table}')`),
    ...truncations(schema),
  ];
}

/** Citus copies rows to the shards and leaves the originals on the coordinator, where no erasure would reach them. */
function truncations(schema: string): string[] {
  return [...SCOPED_TABLES, ...SHARED_TABLES].map(
    (table) => `select truncate_local_data_after_distributing_table('${schema}.${table}')`,
  );
}

/** Returns the statements that it ran. If the tables were distributed already, it only clears the coordinator's copies. */
export function distribute(database: PostgresDatabase): Promise<string[]> {
  return database.locked("schema", async (sql) => {
    const { rows: citus } = await raw`select 1 from pg_extension where extname = 'citus'`.execute(sql);
    if (citus.length === 0) {
      const message = `${database.name} has no Citus. Install it, run "create extension citus" on the coordinator and its workers, and try again.`;
      throw new MemvouchError("STORE_UNAVAILABLE", message);
    }
    const ledger = `${database.schema}.ledger`;
    const { rows: done } = await raw`select 1 from pg_dist_partition where logicalrelid = ${ledger}::regclass`.execute(
      sql,
    );
    const statements = (done.length > 0 ? truncations : distributionStatements)(database.schema);
    for (const statement of statements) await raw.raw(statement).execute(sql);
    return statements;
  });
}
