// Measurements that need a process of their own.
const [task, url, ...subjects] = process.argv.slice(2);

if (task === "model") {
  const { localEmbedder } = await import("../../dist/adapters/models/index.js");
  await localEmbedder().embed(["Who baked the plum tart?"], "query");
} else {
  const { openMemory } = await import("../../dist/index.js");
  const { queries } = await import("./corpus.mjs");
  const resident = () => `${Math.round(process.memoryUsage.rss() / 1e6)} MB`;
  const memory = await openMemory({ url });
  if (task === "resident") {
    for (const query of queries(200)) await memory.scope({ subject: subjects[0] }).recall(query);
    console.log(resident());
  } else {
    const marks = [];
    for (const [index, query] of queries(Number(subjects[0])).entries()) {
      await memory.scope({ subject: `copy ${index}` }).recall(query);
      if ((index + 1) % 2500 === 0) marks.push(`${resident()} after ${index + 1}`);
    }
    console.log(marks.join(", "));
  }
  await memory.close();
}
