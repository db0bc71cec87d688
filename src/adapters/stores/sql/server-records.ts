import type { UpdateQueryBuilder, UpdateResult } from "kysely";
import type { ApiKey } from "../../../domain/api-key.ts";
import type { Scope } from "../../../domain/scope.ts";
import type { KeyRecords, Lease, RequestRecords } from "../../../ports/server-records.ts";
import type { Database, Sql } from "./database.ts";
import type { Tables } from "./tables.ts";

type RequestUpdate = UpdateQueryBuilder<Tables, "requests", "requests", UpdateResult>;

function toKey({ id, name, role, tenant, subject, created_at, revoked_at }: Tables["keys"]): ApiKey {
  return {
    id,
    name,
    role,
    tenant,
    subject: subject ?? undefined,
    createdAt: created_at,
    revokedAt: revoked_at ?? undefined,
  };
}

export function keyRecords(db: Database): KeyRecords {
  return {
    async add({ createdAt, revokedAt = null, subject = null, ...key }, digest) {
      const row = { ...key, subject, digest, created_at: createdAt, revoked_at: revokedAt };
      await db.query((sql) => sql.insertInto("keys").values(row).execute());
    },
    async byDigest(digest) {
      const row = await db.query(
        (sql) => sql.selectFrom("keys").selectAll().where("digest", "=", digest).executeTakeFirst(),
        "shared",
      );
      return row && toKey(row);
    },
    async list() {
      return (await db.query((sql) => sql.selectFrom("keys").selectAll().orderBy("created_at").execute())).map(toKey);
    },
    async revoke(id, at) {
      await db.query((sql) =>
        sql.updateTable("keys").set({ revoked_at: at }).where("id", "=", id).where("revoked_at", "is", null).execute(),
      );
    },
  };
}

/** While a request runs, its `reply` holds its lease: the holder's name, a space, and when the lease ends. */
export function requestRecords(db: Database): RequestRecords {
  const rowOf = (sql: Sql, scope: Scope, id: string): RequestUpdate =>
    sql.updateTable("requests").where("scope", "=", scope.key).where("id", "=", id);
  const update = async (scope: Scope, id: string, holder: string, to: Partial<Tables["requests"]>): Promise<void> => {
    await db.query((sql) =>
      rowOf(sql, scope, id).where("state", "=", "running").where("reply", "like", `${holder} %`).set(to).execute(),
    );
  };
  return {
    claim: (scope, wanted, lease, { hasLapsed, before }) =>
      db.locked(scope, async (sql) => {
        const rows = sql.deleteFrom("requests").where("scope", "=", scope.key);
        await rows.where("at", "<", before).execute();
        const known = await sql
          .selectFrom("requests")
          .selectAll()
          .where("scope", "=", scope.key)
          .where("id", "=", wanted.id)
          .executeTakeFirst();
        const isFree = !known || known.state === "failed" || (known.state === "running" && hasLapsed(leaseIn(known)));
        if (!isFree) return { isClaimed: false, record: { ...known, reply: known.reply ?? undefined } };
        const record = known?.fingerprint === wanted.fingerprint ? { ...wanted, at: known.at } : wanted;
        if (known) await rows.where("id", "=", wanted.id).execute();
        await sql
          .insertInto("requests")
          .values({ ...record, scope: scope.key, reply: `${lease.holder} ${lease.until}` })
          .execute();
        return { isClaimed: true, record };
      }),
    renew: (scope, id, { holder, until }) => update(scope, id, holder, { reply: `${holder} ${until}` }),
    async settle(scope, id, holder, reply) {
      if (reply !== undefined) return update(scope, id, holder, { state: "done", reply });
      await update(scope, id, holder, { state: "failed", reply: null });
      // An erasure while it ran took its lease away, and a retry must not be told that it was carried out.
      await db.query((sql) => rowOf(sql, scope, id).where("state", "=", "erased").set({ state: "failed" }).execute());
    },
  };
}

function leaseIn({ reply }: Tables["requests"]): Lease {
  const [holder = "", until = 0] = reply?.split(" ") ?? [];
  return { holder, until: Number(until) };
}
