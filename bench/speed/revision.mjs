// What the revision model adds to a write. With --beside, an import is timed in another built checkout too.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { asChat, messages } from "./corpus.mjs";
import { ms, report, spread, thousands, timed, times } from "./measure.mjs";
import { model, OWNER, pathOf, rememberAll, remove } from "./stores.mjs";
import { onCopyOf } from "./writes.mjs";

const TURNS = 120;
const WARM_UP = 20;
const IMPORTED = 12_000;
const OURS = new URL("../../", import.meta.url);

/** The user's side of a turn, which is the side that is compared. */
async function turns(size, label, said) {
  await onCopyOf(size, {}, async (scope) => {
    const [remembering, embedding] = [[], []];
    for (const message of said) {
      remembering.push(await timed(() => scope.remember([message])));
      embedding.push(await timed(() => model.embed([message.content], "passage")));
    }
    const [took, floor] = [remembering, embedding].map((all) => spread(all.slice(WARM_UP)));
    report(`remember ${label} at ${thousands(size)}`, `${ms(took)}: ${times(took.p50 / floor.p50)} embedding it`);
  });
}

async function importTime(checkout, chat) {
  const { openMemory } = await import(new URL("dist/index.js", checkout));
  const url = pathOf("scratch");
  remove(url);
  const memory = await openMemory({ url });
  try {
    await rememberAll(memory.scope({ subject: "warm-up" }), chat.slice(0, WARM_UP));
    return await timed(() => rememberAll(memory.scope(OWNER), chat));
  } finally {
    await memory.close();
    remove(url);
  }
}

export async function revision(sizes, { beside }) {
  const unseen = asChat(messages(sizes.at(-1) + IMPORTED).slice(-IMPORTED));
  const generated = unseen.filter(({ role }) => role === "user").slice(0, TURNS);
  const everyday = readFileSync(new URL("../revision/other-memories.txt", import.meta.url), "utf8")
    .split("\n", TURNS)
    .map((content) => ({ role: "user", content }));
  for (const size of new Set([sizes[0], 10_000, sizes.at(-1)])) {
    await turns(size, "a generated turn", generated);
    await turns(size, "an everyday turn", everyday);
  }
  const ours = await importTime(OURS, unseen);
  report("import of a chat", `${Math.round((unseen.length / ours) * 1000)} messages a second`);
  if (!beside) return;
  const theirs = await importTime(pathToFileURL(`${resolve(beside)}/`), unseen);
  report("the same, against the other checkout", `${Math.round((theirs / ours) * 100)}% of its pace`);
}
