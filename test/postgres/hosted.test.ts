// PostgreSQL as hosting providers set it up: TLS alone, a private authority, no superuser, and pgvector out of the way.
import { execFileSync } from "node:child_process";
import { chmodSync, chownSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { migrateStore } from "../../src/index.ts";
import { open, sqlitePath, texts, wordEmbedder } from "../support/memory.ts";
import { lacks } from "../support/needs.ts";
import { execute, postgresUrl } from "../support/postgres.ts";
import { BIN, canStartPostgres, NOBODY, startPostgres } from "../support/postgres-server.ts";

describe.skipIf(lacks("a PostgreSQL server of its own for TLS", canStartPostgres))("a hosted server", () => {
  let admin: string;
  let url: string;
  let verified: string;

  beforeAll(async () => {
    const folder = mkdtempSync(join(tmpdir(), "memvouch-tls-"));
    const [key, certificate, rules] = ["key.pem", "certificate.pem", "hba.conf"].map((name) => join(folder, name));
    const request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost".split(" ");
    execFileSync(join(BIN, "openssl"), [...request, "-keyout", key, "-out", certificate], { stdio: "pipe" });
    writeFileSync(rules, "hostssl all all 127.0.0.1/32 trust\n");
    chmodSync(folder, 0o755);
    if (process.getuid?.() === 0) chownSync(key, NOBODY, NOBODY);
    const server = await startPostgres(
      `-c ssl=on -c ssl_key_file=${key} -c ssl_cert_file=${certificate} -c hba_file=${rules}`,
    );
    admin = `${server.url}?sslmode=no-verify`;
    url = server.url.replace("postgres@127.0.0.1", "app@localhost");
    verified = `${url}?sslmode=verify-full&sslrootcert=${certificate}`;
    await execute(
      admin,
      `create schema "Extensions"; create extension vector schema "Extensions";
       create user app; grant create on database postgres to app; grant usage on schema "Extensions" to app;
       create user stranger; grant create on database postgres to stranger`,
    );
    return () => {
      server.remove();
      rmSync(folder, { recursive: true });
    };
  });

  test("keeps vectors, though pgvector is not on the search path", async () => {
    const embedder = wordEmbedder();
    await (await open({ url: verified, embedder })).scope({ subject: "ana" }).remember("I keep bees.");
    const again = await open({ url: `${url}?sslmode=no-verify`, embedder });
    expect(texts(await again.scope({ subject: "ana" }).search("bees"))).toEqual(["I keep bees."]);
    const copy = sqlitePath();
    await migrateStore({ from: verified, to: copy });
    await migrateStore({ from: copy, to: `${verified}&schema=second` });
    expect((await execute(admin, "select 1 from second.memories where embedding is not null")).rowCount).toBe(1);
  });

  test.each([
    ["an unknown authority", () => `${url}?sslmode=require`, "Add sslrootcert=FILE"],
    ["another name", () => verified.replace("localhost", "127.0.0.1"), "a name that the certificate holds"],
    ["no TLS", () => url, "add sslmode=verify-full"],
    ["libpq's word for the public authorities", () => `${url}?sslrootcert=system`, "leave sslrootcert out"],
    ["a server without TLS", async () => `${await postgresUrl()}&sslmode=no-verify`, "sslmode=disable"],
    ["no usage of pgvector", () => `${verified.replace("app@", "stranger@")}&schema=third`, "usage of its schema"],
  ])("names the remedy for %s", async (_, urlOf, remedy) => {
    const failure = { code: "STORE_UNAVAILABLE", message: expect.stringContaining(remedy) };
    await expect(open({ url: await urlOf() })).rejects.toMatchObject(failure);
  });
});
