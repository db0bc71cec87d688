// What a process costs to start, and what a store costs on disk and in memory.
import { execFileSync } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync, statSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import pg from "pg";
import { countTokens, migrateStore } from "../../dist/index.js";
import { asChat, messages, queries } from "./corpus.mjs";
import { report, spread, thousands, timed, times } from "./measure.mjs";
import { OWNER, pathOf, rememberAll, remove, withMemory } from "./stores.mjs";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const CLI = here("../../dist/surfaces/cli/main.js");
/** Long enough for a hook's writer, which runs on after it, to finish. */
const WRITER_MS = 4000;

export const inNewProcess = (...args) =>
  execFileSync(process.execPath, [here("child.mjs"), ...args], { encoding: "utf8" }).trim();

export async function coldStart() {
  const recall = [CLI, "recall", "Who baked the plum tart?", "--db", pathOf(10_000), "--subject", OWNER.subject];
  const [floor, ours] = [[], []];
  for (let run = 0; run < 7; run++) {
    floor.push(await timed(() => inNewProcess("model")));
    ours.push(await timed(() => execFileSync(process.execPath, recall)));
  }
  const [least, taken] = [spread(floor).p50, spread(ours).p50];
  report("starting Node, loading the model and embedding a query", `${Math.round(least)} ms`);
  report("a cold `memvouch recall` at 10,000", `${Math.round(taken)} ms: ${times(taken / least)} that`);
  const hook = await hookTime();
  report("a coding agent's hook, among 200 memories", `${Math.round(hook)} ms: ${times(hook / least)} that`);
}

async function hookTime() {
  const home = realpathSync(mkdtempSync(join(tmpdir(), "memvouch-bench-")));
  const url = join(home, "memory.db");
  await withMemory({ url }, (_, memory) => memory.scope({ subject: `repo:${home}` }).remember(messages(200)));
  // The models stay where the real home has them.
  const env = { XDG_CACHE_HOME: join(homedir(), ".cache"), ...process.env, HOME: home, MEMVOUCH_DB: url };
  const took = [];
  for (const prompt of queries(5)) {
    const event = { hook_event_name: "UserPromptSubmit", session_id: "s1", transcript_path: "", cwd: home, prompt };
    const input = JSON.stringify(event);
    took.push(await timed(() => execFileSync(process.execPath, [CLI, "hook", "claude-code"], { env, input })));
    await sleep(WRITER_MS);
  }
  rmSync(home, { recursive: true });
  return spread(took).p50;
}

async function bytesInPostgres(connectionString) {
  const schema = `bench_${Date.now()}`;
  const to = new URL(connectionString);
  to.searchParams.set("schema", schema);
  await migrateStore({ from: pathOf(10_000), to: to.href });
  const client = new pg.Client({ connectionString });
  await client.connect();
  const sizes = "select sum(pg_total_relation_size(relid)) from pg_stat_user_tables where schemaname = $1";
  const { rows } = await client.query(sizes, [schema]);
  await client.query(`drop schema ${schema} cascade`);
  await client.end();
  return Number(rows[0].sum);
}

export async function footprint(sizes, { postgres }) {
  const sentences = messages(10_000);
  const tokens = sentences.reduce((sum, { content }) => sum + countTokens(content), 0);
  const perMillionTokens = (path) => `${(statSync(path).size / tokens).toFixed(1)} MB a million tokens`;
  report(
    "on disk, one sentence a message",
    `${perMillionTokens(pathOf(10_000))}, ${Math.round(statSync(pathOf(10_000)).size / 10_000)} bytes a memory`,
  );

  if (postgres)
    report("the same in PostgreSQL", `${Math.round((await bytesInPostgres(postgres)) / 10_000)} bytes a memory`);

  const url = pathOf("scratch");
  remove(url);
  await withMemory({ url }, (scope) => rememberAll(scope, asChat(sentences)));
  report("on disk, as a chat with long replies", perMillionTokens(url));
  remove(url);
  report("resident at 1,000, model included", inNewProcess("resident", pathOf(1000), OWNER.subject));
  report(
    `resident at ${thousands(sizes.at(-1))}, model included`,
    inNewProcess("resident", pathOf(sizes.at(-1)), OWNER.subject),
  );
}
