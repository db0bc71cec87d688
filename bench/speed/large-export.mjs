// Writes a ChatGPT export of a given size: node bench/speed/large-export.mjs conversations.json 500
import { randomUUID } from "node:crypto";
import { closeSync, openSync, writeSync } from "node:fs";
import { messages } from "./corpus.mjs";

const [path, megabytes] = process.argv.slice(2);
const sentences = messages(200_000).map(({ content }) => content);
const TURNS = 12;
const SENTENCES = { user: 2, assistant: 22 };
/** Stands for the model names, search results and citations that a message carries, and that are not imported. */
const METADATA = { padding: "x".repeat(1500) };

let next = 0;
let time = Date.UTC(2023, 0, 1) / 1000;

function conversation() {
  const ids = Array.from({ length: TURNS }, () => randomUUID());
  const nodes = ids.map((id, turn) => {
    const role = turn % 2 ? "assistant" : "user";
    const text = Array.from({ length: SENTENCES[role] }, () => sentences[next++ % sentences.length]).join(" ");
    time += 300;
    const content = { content_type: "text", parts: [`${next}. ${text}`] };
    const message = { id, author: { role }, create_time: time, content, metadata: METADATA };
    return [id, { id, message, parent: ids[turn - 1] ?? null, children: ids.slice(turn + 1, turn + 2) }];
  });
  return { id: randomUUID(), title: "A chat", current_node: ids.at(-1), mapping: Object.fromEntries(nodes) };
}

const file = openSync(path, "w");
for (let bytes = 0; bytes < megabytes * 1e6; )
  bytes += writeSync(file, (bytes ? "," : "[") + JSON.stringify(conversation()));
writeSync(file, "]");
closeSync(file);
