// The library's interface over HTTP. Usually the server is `memvouch serve`, in a process of its own.
import { openMemory as openStore } from "memvouch";
import { openMemory } from "memvouch/client";
import { startServer } from "memvouch/server";

const store = await openStore({ url: ":memory:" });
const server = await startServer(store, { port: 0 });
const { key } = await store.keys.create({ role: "app" });

const memory = await openMemory({ url: server.url, key });
const ana = memory.scope({ subject: "ana" });
await ana.remember("I'm vegetarian.");
console.log((await ana.recall("What should I cook tonight?")).context);

await server.close();
await store.close();
