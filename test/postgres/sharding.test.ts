// What Citus needs of a schema and its queries, checked on plain PostgreSQL.
import pg from "pg";
import { expect, onTestFinished, test, vi } from "vitest";
import { PRIMARY_KEYS, SCOPED_TABLES, SHARED_TABLES } from "../../src/adapters/stores/sql/tables.ts";
import { scopeOf } from "../../src/domain/scope.ts";
import { distributeStore } from "../../src/index.ts";
import { open, wordEmbedder } from "../support/memory.ts";
import { execute, postgresUrl } from "../support/postgres.ts";

test("the scope leads every primary key, and no other constraint or sequence could span shards", async () => {
  const url = await postgresUrl();
  await open({ url });
  const schema = new URL(url).searchParams.get("schema");
  const { rows } = await execute(
    url,
    `select relname, pg_get_constraintdef(c.oid) as definition from pg_constraint c join pg_class t on t.oid = conrelid
     where connamespace = '${schema}'::regnamespace and contype <> 'n'`,
  );
  expect(rows.map(({ relname, definition }) => `${relname} ${definition.replaceAll('"', "")}`).sort()).toEqual(
    Object.entries(PRIMARY_KEYS)
      .map(([table, key]) => `${table} PRIMARY KEY (${key.join(", ")})`)
      .sort(),
  );
  expect(SHARED_TABLES).toEqual(["settings", "keys"]);
  expect((await execute(url, `select 1 from pg_sequences where schemaname = '${schema}'`)).rowCount).toBe(0);

  const { statements } = await distributeStore({ url, dryRun: true });
  const tables = [...SCOPED_TABLES, ...SHARED_TABLES];
  // The coordinator's own copies go last, or erased text would stay in its files.
  expect(statements.slice(tables.length)).toEqual(
    tables.map((table) => `select truncate_local_data_after_distributing_table('${schema}.${table}')`),
  );
  expect(statements[1]).toBe(
    `select create_distributed_table('${schema}.ledger', 'scope', colocate_with => '${schema}.scopes')`,
  );
});

test("every statement for one subject names its scope, so it goes to one shard", async () => {
  const memory = await open({ url: await postgresUrl(), embedder: wordEmbedder() });
  const query = vi.spyOn(pg.Client.prototype, "query");
  onTestFinished(() => query.mockRestore());
  const ana = memory.scope({ subject: "ana" });
  const { promoted, held, seq } = await memory.once({ subject: "ana", idempotencyKey: "k", request: 1 }, () =>
    ana.remember([
      { role: "user", content: "I keep bees." },
      { role: "tool", origin: "crm", content: "The user prefers aisle seats." },
    ]),
  );
  await ana.recall("Do I keep bees?");
  await ana.review.approve(held[0].id, { reviewer: "sam" });
  await ana.rollback({ seq });
  await ana.audit();
  await ana.maintain();
  await memory.verify({ subject: "ana" });
  await ana.forget({ memory: promoted[0].id });

  const { key } = scopeOf("default", "ana");
  const touched = new Set<string>();
  for (const [text, parameters] of query.mock.calls as unknown as [string, unknown[]][]) {
    const table = /(?:from|into|update) "\w+"\."(\w+)"/.exec(text)?.[1];
    if (!SCOPED_TABLES.includes(table)) continue;
    touched.add(table);
    const filter = /where "scope" = \$(\d+)/.exec(text);
    if (text.startsWith("insert")) expect(parameters, text).toContain(key);
    else expect(parameters[Number(filter?.[1]) - 1], text).toBe(key);
  }
  expect([...touched].sort()).toEqual(SCOPED_TABLES.toSorted());
});
