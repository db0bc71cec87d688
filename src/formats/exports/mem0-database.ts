import { skipped, unreadable } from "../events.ts";
import { damaged } from "../input/bytes.ts";
import { objectOf, plainKey } from "../turns/fields.ts";
import type { Found } from "../turns/turn.ts";
import { readMemory } from "./mem0.ts";

/** The keys of a payload that are mem0's own. It flattens the caller's metadata beside them. */
const OWN_KEYS = /^(?:data|hash|textlemmatized|createdat|updatedat|userid|agentid|runid|appid|expirationdate)$/;

/** The open-source library's default store, `vector_store.db`. */
export async function* readMem0Database(path: string, name: string): AsyncGenerator<Found> {
  const { DatabaseSync } = await import("@photostructure/sqlite");
  let database: InstanceType<typeof DatabaseSync> | undefined;
  try {
    database = new DatabaseSync(path, { readOnly: true });
    const tables = database.prepare("select name from sqlite_master where type = 'table'").all();
    const has = (table: string): boolean => tables.some((row) => row.name === table);
    if (!has("vectors")) {
      const problem = has("memory_history")
        ? "this is mem0's history, which still holds deleted memories. Import vector_store.db instead."
        : "this SQLite database is not mem0's vector_store.db. Export its contents as JSON or CSV and import that.";
      throw unreadable(name, problem);
    }
    yield { type: "format", format: "mem0", file: name };
    let count = 0;
    for (const row of database.prepare("select id, payload from vectors order by rowid").iterate()) {
      yield readRow(row.id, String(row.payload), `${name} row ${++count}`);
    }
  } catch (error) {
    throw damaged(name, "database", error);
  } finally {
    database?.close();
  }
}

function readRow(id: unknown, json: string, where: string): Found {
  try {
    const payload = objectOf(JSON.parse(json));
    const metadata = Object.fromEntries(Object.entries(payload).filter(([key]) => !OWN_KEYS.test(plainKey(key))));
    return readMemory({ ...payload, id, memory: payload.data, metadata }, where);
  } catch {
    return skipped(where, "not valid JSON");
  }
}
