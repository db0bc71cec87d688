// memvouch on the database that MEMVOUCH_DB names, for `memvouch eval --system memvouch,bench/peers/memvouch-postgres.mjs`.
import { memvouch } from "../../dist/lab/index.js";

export default async function onPostgres({ embedder }) {
  const url = process.env.MEMVOUCH_DB;
  if (!url?.startsWith("postgres")) throw new Error("Set MEMVOUCH_DB to the postgres:// URL of a throwaway database.");
  const system = await memvouch({ embedder, url });
  async function open(...input) {
    const store = await system.open(...input);
    // The lab counts the calls to the embedder that it lends, so they are not reported a second time.
    return { ...store, usage: async () => ({ bytes: (await store.usage()).bytes }) };
  }
  return { ...system, name: "memvouch-postgres", open };
}
