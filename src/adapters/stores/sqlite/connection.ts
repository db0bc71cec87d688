import type { DatabaseSyncInstance, StatementSyncInstance } from "@photostructure/sqlite";
import type { SqliteDatabase } from "kysely";

const STATEMENTS_KEPT = 64;

/** Presents a `node:sqlite`-style connection as Kysely expects one, and keeps its prepared statements. */
export function forKysely(connection: DatabaseSyncInstance): SqliteDatabase {
  const statements = new Map<string, StatementSyncInstance>();
  return {
    close: () => connection.close(),
    prepare(sql) {
      const statement = statements.get(sql) ?? connection.prepare(sql);
      statements.delete(sql);
      statements.set(sql, statement);
      if (statements.size > STATEMENTS_KEPT) statements.delete(statements.keys().next().value as string);
      return {
        reader: sql.startsWith("select"),
        all: (parameters) => statement.all(...parameters),
        run: (parameters) => statement.run(...parameters),
        iterate: (parameters) => statement.iterate(...parameters),
      };
    },
  };
}
