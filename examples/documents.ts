// A document becomes reference memory, cited by file and heading. A new edition supersedes the passages that changed.
// `memvouch import handbook.md` does the same from the command line.
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openMemory } from "memvouch";
import { readMessages } from "memvouch/formats";

const folder = await mkdtemp(join(tmpdir(), "handbook-"));
const file = join(folder, "handbook.md");
const memory = await openMemory({ url: ":memory:", embedder: false });
const club = memory.scope({ subject: "rowing-club" });

for (const place of ["behind the bar", "in the office safe"]) {
  await writeFile(file, `# Boathouse\n\n## Keys\n\nThe key is kept ${place}.\n\n## Oars\n\nRinse oars after use.\n`);
  for await (const event of readMessages(file)) {
    if (event.type === "message") await club.remember(event.message);
    if (event.type === "document") await club.supersede({ origin: event.origin, refs: event.refs });
  }
}

for (const { status, text, metadata, sources } of (await club.list()).items) {
  console.log(`${status}: ${JSON.stringify(text)} (${sources[0]?.origin}, ${metadata?.heading})`);
}
await memory.close();
await rm(folder, { recursive: true });
