// One subject among very many. The others are copies of one small subject, made in SQL, so their chains do not verify.
import { copyFileSync } from "node:fs";
import { DatabaseSync } from "@photostructure/sqlite";
import { scopeOf } from "../../dist/domain/scope.js";
import { messages } from "./corpus.mjs";
import { inNewProcess } from "./footprint.mjs";
import { latency, ms, report, timed, times } from "./measure.mjs";
import { pathOf, remove, withMemory } from "./stores.mjs";

const SUBJECTS = 10_000;
const MEMORIES_EACH = 100;
const ORIGINAL = { subject: "original" };

function addCrowd(path) {
  const database = new DatabaseSync(path);
  const own = scopeOf("default", ORIGINAL.subject).key;
  const copy = (table, overrides, where) => {
    const columns = database
      .prepare("select name from pragma_table_info(?)")
      .all(table)
      .map(({ name }) => name);
    const values = columns.map((column) => ({ scope: ":key", ...overrides })[column] ?? column);
    const statement = database.prepare(
      `insert into ${table} select ${values} from ${table} where scope = '${own}' ${where}`,
    );
    statement.setAllowUnknownNamedParameters(true);
    return statement;
  };
  const statements = [
    copy("scopes", { subject: ":subject" }, ""),
    ...["ledger", "memories", "lists"].map((table) => copy(table, {}, "")),
  ];
  database.exec("pragma synchronous = off; begin");
  for (let index = 0; index < SUBJECTS; index++) {
    const { key, subject } = scopeOf("default", `copy ${index}`);
    for (const statement of statements) statement.run({ key, subject });
  }
  database.exec("commit");
  database.close();
}

export async function crowd() {
  const url = pathOf("crowd");
  remove(url);
  copyFileSync(pathOf(1000), url);
  await withMemory({ url }, (_, memory) => memory.scope(ORIGINAL).remember(messages(MEMORIES_EACH)));
  addCrowd(url);
  const recallIn = (url) => withMemory({ url }, (scope) => latency((query) => scope.recall(query)));
  await recallIn(pathOf(1000));
  const [alone, among] = [await recallIn(pathOf(1000)), await recallIn(url)];
  report("recall for 1,000 memories among a million", `${ms(among)}: ${times(among.p50 / alone.p50)} its time alone`);
  let resident;
  const took = await timed(() => {
    resident = inNewProcess("subjects", url, String(SUBJECTS));
  });
  report("resident, while 10,000 subjects recall in turn", resident);
  report("a first recall for a subject of 100 memories", `${(took / SUBJECTS).toFixed(1)} ms on average`);
  remove(url);
}
