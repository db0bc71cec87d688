// Warm look-ups at each size, beside the floor and the peers.
import { messages } from "./corpus.mjs";
import { latency, ms, report, thousands, timed, times } from "./measure.mjs";
import { floor, mem0Default, mem0Pgvector, orama } from "./peers.mjs";
import { embedder, pathOf, withMemory } from "./stores.mjs";

const PEER_SIZES = [1000, 10_000, 100_000];

export async function lookups(sizes, { peers: withPeers, postgres }) {
  const ours = new Map();
  for (const size of sizes) {
    await withMemory({ url: pathOf(size) }, async (scope) => {
      const first = await timed(() => scope.recall("Who baked the plum tart?"));
      report(`memvouch's first recall at ${thousands(size)}`, `${Math.round(first)} ms`);
      const recall = await latency((query) => scope.recall(query));
      const search = await latency((query) => scope.search(query));
      if (size === sizes.at(-1)) {
        report(`a page of memories at ${thousands(size)}`, ms(await latency(() => scope.list(), 1)));
        report(`an empty review queue at ${thousands(size)}`, ms(await latency(() => scope.review.list(), 1)));
      }
      ours.set(size, { recall, search });
      report(`memvouch recall at ${thousands(size)}`, ms(recall));
      report(`memvouch search at ${thousands(size)}`, ms(search));
    });
  }
  if (ours.has(20_000))
    report("recall at 20,000 over recall at 2,000", times(ours.get(20_000).recall.p50 / ours.get(2000).recall.p50));

  const peers = [["the floor", () => floor(sizes.at(-1))]];
  if (withPeers) peers.push(["mem0", mem0Default], ["Orama", orama]);
  if (withPeers && postgres) peers.push(["mem0 on pgvector", () => mem0Pgvector(postgres)]);
  else if (withPeers) report("mem0 on pgvector", "not run: give --postgres URL");
  const texts = messages(sizes.at(-1)).map(({ content }) => content);
  for (const [name, open] of peers) {
    const peer = open();
    let added = 0;
    for (const size of PEER_SIZES.filter((size) => ours.has(size))) {
      for (; added < size; added += 1000) {
        const some = texts.slice(added, added + 1000);
        await peer.add(some, await embedder.embed(some, "passage"));
      }
      if ((await peer.search(texts[0])).length === 0)
        throw new Error(`${name} finds nothing, so its time would mean nothing.`);
      const theirs = await latency(peer.search);
      const { recall, search } = ours.get(size);
      report(
        `${name} at ${thousands(size)}`,
        `${ms(theirs)}: ${times(theirs.p50 / recall.p50)} our recall, ${times(theirs.p50 / search.p50)} our search`,
      );
    }
  }
}
