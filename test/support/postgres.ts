import { randomBytes } from "node:crypto";
import { inject, onTestFinished } from "vitest";
import { distributeStore } from "../../src/index.ts";

export async function execute(url: string, sql: string) {
  const { default: pg } = await import("pg");
  const client = new pg.Client(url);
  await client.connect();
  return client.query(sql).finally(() => client.end());
}

/** The URL of an empty schema on the run's server, dropped with the test. */
export async function postgresUrl() {
  const server: string = inject("postgres");
  const url = new URL(server);
  const schema = `test_${randomBytes(6).toString("hex")}`;
  url.searchParams.set("schema", schema);
  onTestFinished(async () => void (await execute(server, `drop schema if exists ${schema} cascade`)));
  if (process.env.MEMVOUCH_TEST_DISTRIBUTE) await distributeStore({ url: url.href });
  return url.href;
}
