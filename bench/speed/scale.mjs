// How cost follows a subject's size, on each store, and with --beside against another checkout.
import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, statSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { DatabaseSync } from "@photostructure/sqlite";
import pg from "pg";
import { ms, report, spread, thousands, timed, times } from "./measure.mjs";
import { libraryIn, OURS, pathOf, remove, withMemory } from "./stores.mjs";

const PROBE = fileURLToPath(new URL("probe.mjs", import.meta.url));
const COPIES = 10;

/** It goes through a shell, since on Linux a direct child reports this process's memory as its own peak. */
function probe(checkout, url, task) {
  const command = [process.execPath, "--max-old-space-size=8192", PROBE, checkout, url, task];
  return JSON.parse(execFileSync("sh", ["-c", '"$@" || exit', "sh", ...command], { encoding: "utf8" }));
}

/** Ways to get a scratch copy of a store's file, in each kind of database. */
function databases(postgres) {
  const sqlite = async (_checkout, path) => {
    const url = pathOf("scratch");
    remove(url);
    copyFileSync(path, url);
    return { url, bytes: statSync(url).size, drop: () => remove(url) };
  };
  const inPostgres = async (checkout, from) => {
    const schema = `bench_${Date.now()}`;
    const to = new URL(postgres);
    to.searchParams.set("schema", schema);
    await (await libraryIn(checkout)).migrateStore({ from, to: to.href });
    const client = new pg.Client({ connectionString: postgres });
    await client.connect();
    await client.query("vacuum analyze");
    const { rows } = await client.query(
      "select sum(pg_total_relation_size(relid)) from pg_stat_user_tables where schemaname = $1",
      [schema],
    );
    return {
      url: to.href,
      bytes: Number(rows[0].sum),
      drop: () => client.query(`drop schema ${schema} cascade`).then(() => client.end()),
    };
  };
  return Object.entries({ SQLite: sqlite, ...(postgres && { PostgreSQL: inPostgres }) });
}

async function measured(copy, checkout, path, tasks) {
  const { url, bytes, drop } = await copy(checkout, path);
  const results = { bytes };
  for (const task of tasks) {
    const runs = Array.from({ length: task === "first" ? 5 : 1 }, () => probe(checkout, url, task));
    results[task] =
      task === "first"
        ? { ms: spread(runs.map((run) => run.ms)).p50, peak: spread(runs.map((run) => run.peak)).p50 }
        : runs[0];
  }
  await drop();
  return results;
}

export async function scale(sizes, { postgres, beside }) {
  const largest = sizes.at(-1);
  for (const [name, copy] of databases(postgres)) {
    const small = await measured(copy, OURS, pathOf(2000), ["first"]);
    for (const size of new Set([1000, 10_000, largest])) {
      const tasks = ["warm", ...(size === largest ? ["first"] : []), ...(size === 10_000 ? ["neighbour"] : [])];
      const { warm, first, neighbour, bytes } = await measured(copy, OURS, pathOf(size), tasks);
      const theirs = beside && (await measured(copy, beside, pathOf(`beside-${size}`), ["warm"]));
      const against = (of) => (theirs ? `: ${times(of({ warm, bytes }) / of(theirs))} the other checkout's` : "");
      const at = `at ${thousands(size)}, ${name}`;
      report(`warm recall ${at}`, ms(warm.recall) + against(({ warm }) => warm.recall.p50));
      report(`warm search ${at}`, ms(warm.search) + against(({ warm }) => warm.search.p50));
      report(`on disk ${at}`, `${Math.round(bytes / size)} bytes a memory${against(({ bytes }) => bytes)}`);
      if (first) {
        report(
          `a new process's first recall ${at}`,
          `${Math.round(first.ms)} ms: ${times(first.ms / small.first.ms)} that at 2,000`,
        );
        report(
          `its peak memory ${at}`,
          `${Math.round(first.peak)} MB: ${times(first.peak / small.first.peak)} that at 2,000`,
        );
      }
      for (const work of neighbour ? ["replay", "verify", "erasure", "import"] : [])
        report(
          `another tenant's p95 during ${work} ${at}`,
          `${neighbour[work].toFixed(1)} ms: ${times(neighbour[work] / neighbour.idle)} idle`,
        );
    }
  }
}

/** The largest store's rows ten times over, copied in SQL and indexed anew, so its chain does not verify. */
async function buildMillion(url, size) {
  copyFileSync(pathOf(size), url);
  const database = new DatabaseSync(url);
  database.exec("pragma synchronous = off; begin");
  for (let copy = 1; copy < COPIES; copy++) {
    database.exec(`insert into ledger select scope, seq + ${copy * size}, id || '${copy}', type, recorded_at, null,
        json_set(payload, '$.session', (payload ->> 'session') || ' ${copy}'), salt, digest, hash from ledger where seq <= ${size};
      insert into memories select scope, seq + ${copy * size}, start, outcome, json_remove(detail, '$[11].links'), embedding
        from memories where seq <= ${size} and scope != ''`);
  }
  database.exec(
    `update scopes set seq = ${COPIES * size}, built = ${COPIES * size}; replace into settings values ('indexing', 'from '); commit`,
  );
  database.close();
  report(
    `indexing ${thousands(COPIES * size)}`,
    `${Math.round((await timed(() => withMemory({ url }, async () => {}))) / 1000)} s`,
  );
}

export async function million(sizes, { postgres }) {
  const url = pathOf("million");
  if (!existsSync(url)) await buildMillion(url, sizes.at(-1));
  for (const [name, copy] of databases(postgres)) {
    const [few, some, many] = [
      await measured(copy, OURS, pathOf(1000), ["forget"]),
      await measured(copy, OURS, pathOf(10_000), ["warm"]),
      await measured(copy, OURS, url, ["warm", "forget"]),
    ];
    const at = `at ${thousands(COPIES * sizes.at(-1))}, ${name}`;
    report(
      `warm recall ${at}`,
      `${ms(many.warm.recall)}: ${times(many.warm.recall.p50 / some.warm.recall.p50)} that at 10,000`,
    );
    report(`resident ${at}`, `${Math.round(many.warm.resident)} MB`);
    report(
      `forgetting a message ${at}`,
      `${ms(many.forget)}: ${times(many.forget.p50 / few.forget.p50)} that at 1,000`,
    );
  }
}
