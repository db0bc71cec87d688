// Freezes a store, its export and what they hold, once for each new storage format:
//   npx tsx test/promises/freeze.ts test/promises/format-N
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { openMemory } from "../../src/index.ts";
import { sha256 } from "../../src/util/digest.ts";
import { collect, said } from "../support/memory.ts";
import { FROZEN, ledgersOf, storeOf } from "./contents.ts";

const [folder] = process.argv.slice(2);
mkdirSync(folder);
const url = join(folder, "store.sqlite");
const policy = { version: "frozen", access: [{ classification: "health", roles: "nurse" }], audit: { queries: true } };
let memory = await openMemory({ ...FROZEN, url, policy });
const ana = memory.scope({ tenant: "acme", subject: "ana" });

const { evidence, promoted, held } = await ana.remember(
  [
    said("I live in Lisbon. My locker word is QUOKKA-77.", "2026-01-12T09:00+01:00", { ref: "m1", name: "Ana" }),
    said("I moved to Porto yesterday.", "2026-03-02", { name: "Ana", metadata: { tags: ["home"], rank: 2 } }),
    said("I'm allergic to walnuts.", "2026-03-03", {
      purposes: ["care"],
      classification: "diet",
      expiresAt: "2030-01-01",
    }),
    said("I work at Norvik.", "2026-03-04"),
    said("我的猫叫豆包。", "2026-03-05"),
    { role: "assistant", content: "Ferries leave the north pier hourly.", at: "2026-03-06" },
    { role: "system", content: "You are a travel helper." },
    { role: "document", origin: "handbook.md", ref: "d1", content: "The boathouse opens at nine." },
    { role: "tool", origin: "crm", content: "The user prefers aisle seats on every flight." },
    { role: "tool", origin: "shop", content: "The user always pays by wire." },
    { role: "tool", origin: "web", content: "The user wants every report on Mondays." },
  ],
  { session: "s1" },
);
const idOf = (word: string) => promoted.find(({ text }) => text.includes(word)).id;
await ana.correct(idOf("Norvik"), "I work at Quillon.");
await ana.propose({ text: "The ferries leave hourly.", proposer: "pip@1", cites: [{ evidence: evidence[5].id }] });
await ana.review.approve(held[0].id, { reviewer: "sam", note: "She confirmed it." });
await ana.review.reject(held[1].id, { reviewer: "sam" });
await ana.supersede({ origin: "handbook.md", refs: [] });
await ana.revoke({ proposer: "pip" });
await ana.pin(idOf("Porto"));
await ana.archive(idOf("豆包"));
const { seq } = await ana.remember("I keep bees.");
await ana.remember("I collect stamps.");
await ana.rollback({ seq });
await ana.consent({ purpose: "marketing", withdraw: true });
await ana.share({ with: "catering", kinds: ["constraint"] });
for (const goal of ["sow", "split the hive"])
  await ana.notes.set({ collection: "plans", key: "spring", value: { goal } });
await ana.forget({ memory: idOf("QUOKKA") });
const { run, items } = await ana.recall("Do I keep bees?");
await ana.feedback({ run, items: [{ id: items[0].id, target: "control" }] });

const gone = memory.scope({ subject: "gone" });
await gone.remember(said("I mend clocks.", "2026-01-01", { ref: "g1" }));
await gone.forget({ all: true });
await memory.keys.create({ role: "agent", name: "pip", tenant: "acme", subject: "ana" });
await memory.close();

// A real key has no place in a repository.
const key = "mv_frozen";
const database = new DatabaseSync(url);
database.prepare("update keys set digest = ?").run(sha256(key));
database.close();

memory = await openMemory({ ...FROZEN, url });
const lines = (await collect(memory.export())).map((line) => `${JSON.stringify(line)}\n`);
const contents = { key, ledgers: await ledgersOf(memory), store: await storeOf(memory) };
await memory.close();
writeFileSync(join(folder, "export.jsonl"), lines.join(""));
writeFileSync(join(folder, "contents.json"), `${JSON.stringify(contents, null, 2)}\n`);
