// Rebuilds the models of the examples in assets/recall: npx tsx training/recall/fit-examples.ts CACHE_DIRECTORY
import { mkdirSync, writeFileSync } from "node:fs";
import { serialize } from "node:v8";
import { localEmbedder } from "../../src/adapters/models/index.ts";
import { cachedEmbedder } from "../../src/lab/cache/cached-models.ts";
import { assetPath } from "../../src/package/paths.ts";
import { MODEL_FILES, shippedExamples } from "../../src/recall/examples/shipped.ts";
import { type Embed, fitVectorModel } from "../../src/recall/examples/vector-model.ts";
import { fitWordModel } from "../../src/recall/examples/word-model.ts";
import { digestOf } from "../../src/util/digest.ts";
import { quantize } from "../../src/vectors/embedding.ts";

const examples = shippedExamples();
mkdirSync(assetPath("recall"), { recursive: true });
writeFileSync(assetPath(MODEL_FILES.words), serialize(fitWordModel(examples, digestOf(examples))));
for (const name of ["default", "multilingual"] as const) {
  const embedder = cachedEmbedder(
    localEmbedder({ model: name === "default" ? undefined : name }),
    process.argv[2] ?? ".cache",
  );
  const embed: Embed = async (texts, purpose) => (await embedder.embed(texts, purpose)).map(quantize);
  writeFileSync(assetPath(MODEL_FILES[name]), serialize(await fitVectorModel(examples, embedder.id, embed)));
}
const { bearing, statements, requests } = examples;
console.log(`${bearing.length} bearing examples with ${bearing.flatMap(({ yes }) => yes).length} requests`);
console.log(`${statements.length} labelled statements and ${requests.length} labelled requests`);
