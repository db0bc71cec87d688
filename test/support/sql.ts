import { DatabaseSync } from "@photostructure/sqlite";
import { execute } from "./postgres.ts";

/** Runs statements behind memvouch's back, on either kind of store. */
export async function runSql(url: string, sql: string) {
  if (url.startsWith("postgres")) {
    await execute(url, `set search_path = ${new URL(url).searchParams.get("schema")}, public; ${sql}`);
    return;
  }
  const database = new DatabaseSync(url, { timeout: 60_000 });
  try {
    database.exec(sql);
  } finally {
    database.close();
  }
}
