import { sql as raw, type SelectQueryBuilder } from "kysely";
import { DAY } from "../../../domain/time.ts";
import type { Measurements, ScopeRange } from "../../../ports/measurements.ts";
import type { Sql } from "./database.ts";
import type { Tables } from "./tables.ts";

const rows = raw<number>`count(*)`;
const dayRecorded = raw<number>`recorded_at / ${raw.lit(DAY)}`;

/** Sums over many scopes. It reads all their rows, so it is for dashboards and not for the path of a request. */
export async function measureStore(sql: Sql, { tenant, key }: ScopeRange): Promise<Measurements> {
  const inRange = <Joined extends keyof Tables>(query: SelectQueryBuilder<Tables, Joined, object>): typeof query => {
    const ofTenant = tenant === undefined ? query : query.where(raw.ref("tenant"), "=", tenant);
    return key === undefined ? ofTenant : ofTenant.where(raw.ref("scopes.scope"), "=", key);
  };
  const scopes = inRange(sql.selectFrom("scopes"));
  const ledger = scopes.innerJoin("ledger", "ledger.scope", "scopes.scope");

  const { subjects } = await scopes.select(raw<number>`count(subject)`.as("subjects")).executeTakeFirstOrThrow();
  const entries = await ledger
    .select([
      dayRecorded.as("day"),
      rows.as("count"),
      raw<number>`count(*) - count(payload)`.as("erased"),
      raw<number>`count(case when ledger.seq > built then 1 end)`.as("unbuilt"),
      raw<number | null>`min(case when ledger.seq > built then recorded_at end)`.as("unbuiltSince"),
      raw<number>`coalesce(sum(octet_length(payload)), 0)`.as("bytes"),
    ])
    .groupBy(dayRecorded)
    .execute();
  const memories = await ledger
    .innerJoin("memories", (join) =>
      join.onRef("memories.scope", "=", "ledger.scope").onRef("memories.seq", "=", "ledger.seq"),
    )
    .select([
      dayRecorded.as("day"),
      "outcome",
      rows.as("count"),
      raw<number>`min(recorded_at)`.as("since"),
      raw<number>`count(*) - count(embedding)`.as("unembedded"),
      raw<number>`sum(octet_length(detail) + case when embedding is null then 0 else dimensions end)`.as("bytes"),
    ])
    .groupBy([dayRecorded, "outcome"])
    .execute();
  const tallies = await scopes
    .innerJoin("tallies", "tallies.scope", "scopes.scope")
    .select(["day", "name", "bucket", raw<number>`sum(count)`.as("count"), raw<number>`sum(total)`.as("total")])
    .groupBy(["day", "name", "bucket"])
    .execute();
  return { subjects, entries, memories, tallies };
}
