import { sql as raw } from "kysely";
import { MemvouchError, messageOf } from "../../../domain/errors.ts";
import type { Sql } from "../sql/database.ts";
import { FORMAT_SETTING, FORMAT_VERSION, migrate, refuseNewer } from "../sql/migrations.ts";
import { PostgresDatabase } from "./postgres-database.ts";

export async function openPostgres(url: string): Promise<PostgresDatabase> {
  const database = new PostgresDatabase(url);
  try {
    if ((await database.snapshot((sql) => formatVersion(sql, database))) < FORMAT_VERSION) {
      await database.locked("schema", (sql) => upgrade(sql, database));
    }
    await database.findVectors();
    return database;
  } catch (error) {
    await database.close();
    throw error;
  }
}

async function upgrade(sql: Sql, database: PostgresDatabase): Promise<void> {
  // Read again: another server may have got here first.
  const version = await formatVersion(sql, database);
  await (version === 0 ? prepare(sql, database) : database.findVectors(sql));
  await migrate(sql, version, database.dialect);
  const value = String(FORMAT_VERSION);
  await sql
    .insertInto("settings")
    .values({ name: FORMAT_SETTING, value })
    .onConflict((conflict) => conflict.column("name").doUpdateSet({ value }))
    .execute();
}

async function prepare(sql: Sql, database: PostgresDatabase): Promise<void> {
  const { schema, name } = database;
  // The extension belongs to the whole database, so stores in other schemas may be racing to create it.
  await raw`select pg_advisory_xact_lock(hashtextextended('memvouch extension', 0))`.execute(sql);
  try {
    await raw`create extension if not exists vector`.execute(sql);
    await database.findVectors(sql);
    await raw`select null::${database.dialect.vectors.type}`.execute(sql);
  } catch (cause) {
    const remedy =
      'Install it on the server, and have a superuser run "create extension vector" in this database and grant this user usage of its schema.';
    throw new MemvouchError(
      "STORE_UNAVAILABLE",
      `${name} needs pgvector 0.7 or later (${messageOf((cause as Error).cause)}). ${remedy}`,
      { cause },
    );
  }
  // IF NOT EXISTS would still need the right to create schemas, which the user may lack.
  const { rows } = await raw`select 1 from pg_namespace where nspname = ${schema}`.execute(sql);
  if (rows.length === 0) await sql.schema.createSchema(schema).execute();
}

async function formatVersion(sql: Sql, { schema, name }: PostgresDatabase): Promise<number> {
  const { rows: tables } = await raw<{
    tablename: string;
  }>`select tablename from pg_tables where schemaname = ${schema}`.execute(sql);
  if (tables.length === 0) return 0;
  const looksOurs = ["settings", "ledger", "scopes"].every((table) =>
    tables.some(({ tablename }) => tablename === table),
  );
  const setting =
    looksOurs &&
    (await sql.selectFrom("settings").select("value").where("name", "=", FORMAT_SETTING).executeTakeFirst());
  if (!setting) {
    const message = `The schema ${schema} of ${name} holds another program's tables, and was left as it is. Name an empty one with ?schema= in the URL.`;
    throw new MemvouchError("STORE_FOREIGN", message);
  }
  refuseNewer(Number(setting.value), name);
  return Number(setting.value);
}
