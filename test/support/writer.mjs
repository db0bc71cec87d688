// Writes until it has done `count` messages or is killed, and prints each ref once its write is acknowledged.
import { writeSync } from "node:fs";
import { openMemory } from "../../dist/index.js";

const [url, name, count] = process.argv.slice(2);
const memory = await openMemory({ url, embedder: false });
const ana = memory.scope({ subject: "ana" });
const lanes = Array.from({ length: 5 }, async (_, lane) => {
  for (let n = lane; n < Number(count); n += 5) {
    const ref = `${name}-${n}`;
    await ana.remember({ role: "user", content: `Parcel ${ref} arrived in good shape.`, ref });
    writeSync(1, `${ref}\n`);
  }
});
await Promise.all(lanes);
await memory.close();
