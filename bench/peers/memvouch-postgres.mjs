// memvouch on the database that MEMVOUCH_DB names, for `memvouch eval --system memvouch,bench/peers/memvouch-postgres.mjs`.
import { memvouch } from "../../dist/lab/index.js";

export default async function onPostgres({ embedder }) {
  const url = process.env.MEMVOUCH_DB;
  if (!url?.startsWith("postgres")) throw new Error("Set MEMVOUCH_DB to the postgres:// URL of a throwaway database.");
  return { ...(await memvouch({ embedder, url })), name: "memvouch-postgres" };
}
