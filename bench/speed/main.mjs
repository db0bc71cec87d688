// npm run bench -- [lookups] [writes] [revision] [cold] [footprint] [crowd] [scale] [million] [--postgres URL] [--no-peers] [--up-to N] [--reuse]
//   [--beside CHECKOUT]
import { cpus, loadavg } from "node:os";
import { parseArgs } from "node:util";
import { crowd } from "./crowd.mjs";
import { coldStart, footprint } from "./footprint.mjs";
import { lookups } from "./lookups.mjs";
import { report } from "./measure.mjs";
import { revision } from "./revision.mjs";
import { million, scale } from "./scale.mjs";
import { buildStores, SIZES } from "./stores.mjs";
import { writes } from "./writes.mjs";

const PARTS = { writes, revision, cold: coldStart, footprint, crowd, lookups, scale, million };
const flag = { type: "boolean" };
const text = { type: "string" };
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { postgres: text, beside: text, "up-to": text, "no-peers": flag, reuse: flag },
});
const unknown = positionals.find((name) => !Object.hasOwn(PARTS, name));
if (unknown) throw new Error(`There is no part named ${unknown}. Choose from ${Object.keys(PARTS).join(", ")}.`);

const sizes = SIZES.filter((size) => size <= Math.max(10_000, Number(values["up-to"] ?? Infinity)));
report("machine", `${cpus().length} × ${cpus()[0].model}, Node ${process.versions.node}`);
await buildStores(sizes, values);
for (const name of positionals.length > 0 ? positionals : Object.keys(PARTS)) {
  console.log(`\n${name} (load average ${loadavg()[0].toFixed(1)})`);
  await PARTS[name](sizes, { peers: !values["no-peers"], postgres: values.postgres, beside: values.beside });
}
// mem0 has no way to close its connection to PostgreSQL.
process.exit(0);
