import type { ApiKey } from "../../../domain/api-key.ts";
import type { KeyRecords, RequestRecords } from "../../../ports/server-records.ts";
import type { Database } from "./database.ts";
import type { Tables } from "./tables.ts";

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
      const row = await db.query((sql) =>
        sql.selectFrom("keys").selectAll().where("digest", "=", digest).executeTakeFirst(),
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

export function requestRecords(db: Database): RequestRecords {
  return {
    claim: (scope, wanted, { runningBefore, before }) =>
      db.locked(scope, async (sql) => {
        const rows = sql.deleteFrom("requests").where("scope", "=", scope.key);
        await rows.where("at", "<", before).execute();
        const known = await sql
          .selectFrom("requests")
          .selectAll()
          .where("scope", "=", scope.key)
          .where("id", "=", wanted.id)
          .executeTakeFirst();
        const isFree = !known || known.state === "failed" || (known.state === "running" && known.at < runningBefore);
        if (!isFree) return { isClaimed: false, record: { ...known, reply: known.reply ?? undefined } };
        const record = known?.fingerprint === wanted.fingerprint ? { ...wanted, at: known.at } : wanted;
        if (known) await rows.where("id", "=", wanted.id).execute();
        await sql
          .insertInto("requests")
          .values({ ...record, scope: scope.key, reply: null })
          .execute();
        return { isClaimed: true, record };
      }),
    async settle(scope, id, reply) {
      await db.query((sql) =>
        sql
          .updateTable("requests")
          .where("scope", "=", scope.key)
          .where("id", "=", id)
          .where("state", "=", "running")
          .set(reply === undefined ? { state: "failed" } : { state: "done", reply })
          .execute(),
      );
    },
  };
}
