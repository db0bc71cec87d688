import { sql as raw } from "kysely";
import type { Queue } from "../../../ports/store.ts";
import type { Database } from "./database.ts";

/** Written as the partial index has it, so that both databases use that index. */
const isUnbuilt = raw<boolean>`built < seq`;

export function sqlQueue(db: Database): Queue {
  return {
    async waiting(now) {
      const rows = await db.query((sql) =>
        sql
          .selectFrom("scopes")
          .select(["scope", "tenant"])
          .where(isUnbuilt)
          .where("claimed_until", "<=", now)
          .execute(),
      );
      return rows.map(({ scope, tenant }) => ({ key: scope, tenant }));
    },
    async length(tenant) {
      const entries = raw<number>`coalesce(sum(seq - built), 0)`.as("entries");
      const row = await db.query((sql) =>
        sql
          .selectFrom("scopes")
          .select(entries)
          .where(isUnbuilt)
          .where("tenant", "=", tenant)
          .executeTakeFirstOrThrow(),
      );
      return row.entries;
    },
    async claim({ key }, now, until) {
      const { numUpdatedRows } = await db.query((sql) =>
        sql
          .updateTable("scopes")
          .set({ claimed_until: until })
          .where("scope", "=", key)
          .where("claimed_until", "<=", now)
          .executeTakeFirstOrThrow(),
      );
      return numUpdatedRows > 0;
    },
    async release({ key }) {
      await db.query((sql) => sql.updateTable("scopes").set({ claimed_until: 0 }).where("scope", "=", key).execute());
    },
  };
}
