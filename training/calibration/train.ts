// Rebuilds assets/calibration.json: npx tsx training/calibration/train.ts [directory for cached vectors]
import { writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import vocabulary from "gpt-tokenizer/bpeRanks/cl100k_base";
import { localEmbedder } from "../../src/adapters/models/index.ts";
import { cosine, type Embedding, quantize } from "../../src/domain/embedding.ts";
import { termsOf } from "../../src/domain/terms.ts";
import { cachedEmbedder } from "../../src/lab/index.ts";
import { denseLogits, likeliest, softmax, sparseLogits, unitVector } from "../../src/recall/calibrate/model/linear.ts";
import { needsOf, pairFeatures, subjectOf } from "../../src/recall/calibrate/model/subject.ts";
import {
  REQUEST_TYPES,
  revive,
  STANCES,
  type StoredWeights,
  WEIGHTS_FILE,
  type Weights,
} from "../../src/recall/calibrate/model/weights.ts";
import { isEnglish, wordingOf } from "../../src/recall/calibrate/model/wording.ts";
import { isRequest, readCorpus, type Sentence } from "./corpus.ts";
import { type Example, fitDense, fitLogistic, fitSparse } from "./fit.ts";

const FOLDS = 3;

const corpus = readCorpus();
const topics = corpus.topics.map(({ name }) => name);
const drawsOn = corpus.topics.map((topic) =>
  [...topic.drawsOn].flatMap(([name, much]) => [topics.indexOf(name), much]),
);
const topicWords = corpus.topics.flatMap(({ name, words }) => words.map((text) => ({ text, section: name })));
const foreignWords = corpus.topics.flatMap(({ name, foreignWords }) =>
  foreignWords.map((text) => ({ text, section: name })),
);

/** Common English words, one for each stem. The vector head labels them, so that the term head knows them too. */
const commonWords = new Map<string, string>();
for (const token of vocabulary.slice(0, 60_000)) {
  const [term] = typeof token === "string" && /^ [a-z]{3,}$/.test(token) ? termsOf(token) : [];
  if (term && !commonWords.has(term)) commonWords.set(term, String(token).trim());
}

const embedder = cachedEmbedder(localEmbedder(), process.argv[2] ?? `${tmpdir()}/memvouch-training`);
const english = [...corpus.sentences, ...topicWords].filter(({ text }) => isEnglish(text)).map(({ text }) => text);
const texts = [...new Set([...english, ...commonWords.values()])];
const vectors = new Map((await embedder.embed(texts, "passage")).map((vector, i) => [texts[i], quantize(vector)]));

function examplesOf<Item extends { text: string }, Input>(
  items: readonly Item[],
  labels: readonly string[],
  labelOf: (item: Item) => string,
  inputOf: (text: string) => Input | undefined,
): Example<Input>[] {
  const labelled = items.filter((item) => labels.includes(labelOf(item)));
  const counts = labels.map((label) => labelled.filter((item) => labelOf(item) === label).length);
  return labelled.flatMap((item) => {
    const input = inputOf(item.text);
    const target = labels.map((label) => Number(label === labelOf(item)));
    // Rare labels count for more, though not so much more that all are equal.
    const weight = Math.sqrt(labelled.length / labels.length / counts[target.indexOf(1)]);
    return input === undefined ? [] : [{ input, target, weight }];
  });
}

function vectorOf(text: string): Float32Array | undefined {
  const embedding = vectors.get(text);
  return embedding && unitVector(embedding);
}

function fitHeads(sentences: readonly Sentence[]): StoredWeights {
  const onTopic = [...sentences, ...topicWords];
  const section = (item: { section: string }): string => item.section;
  const label = (sentence: Sentence): string => sentence.label;
  const topicByVector = fitDense(examplesOf(onTopic, topics, section, vectorOf), { epochs: 6, rate: 3, decay: 0.08 });
  const teacher = { ...topicByVector, weights: topicByVector.weights.map((row) => new Float32Array(row)) };
  const taught = [...commonWords].map(([term, word]) => {
    const target = softmax(denseLogits(teacher, vectors.get(word) as Embedding));
    return { input: new Set([term]), target, weight: 0.5 };
  });
  const written = examplesOf([...onTopic, ...foreignWords], topics, section, (text) => new Set(termsOf(text)));
  const byWording = { epochs: 20, rate: 1, decay: 0.03, smallest: 0.1 };
  return {
    embedder: embedder.id,
    topics,
    drawsOn,
    topicByVector,
    topicByTerms: fitSparse([...written, ...taught], { epochs: 8, rate: 5, decay: 0.03, smallest: 1.2 }),
    typeByVector: fitDense(examplesOf(sentences, REQUEST_TYPES, label, vectorOf), { epochs: 15, rate: 1, decay: 0.05 }),
    typeByWording: fitSparse(examplesOf(sentences, REQUEST_TYPES, label, wordingOf), byWording),
    stanceByWording: fitSparse(examplesOf(sentences, STANCES, label, wordingOf), byWording),
    applies: { native: [], foreign: [], none: [] },
  };
}

/** Memories and requests with the chance that the one applies to the other, and the weight of the example. */
function labelledPairs(held: readonly Sentence[]): [Sentence, Sentence, number, number][] {
  const written = corpus.pairs
    .filter(([memory, request]) => held.includes(memory) && vectors.has(memory.text) && request.label !== "world")
    .map(([memory, request]): [Sentence, Sentence, number, number] => {
      const weight = topics.includes(memory.section) ? 1 : 2;
      return [memory, request, Number(memory.section !== "does not apply"), weight];
    });
  const onTopic = held.filter(({ section, text }) => topics.includes(section) && vectors.has(text));
  const requests = onTopic.filter(({ label }) => label === "advice" || label === "task");
  const crossed = onTopic
    .filter((sentence) => !isRequest(sentence))
    .flatMap((memory) =>
      requests.flatMap((request): [Sentence, Sentence, number, number][] => {
        // Whether a memory on the same or a related topic applies is unknown, so only the unrelated are used.
        const isRelated = corpus.topics[topics.indexOf(request.section)].drawsOn.has(memory.section);
        return memory.section === request.section || isRelated ? [] : [[memory, request, 0, 6 / requests.length]];
      }),
    );
  return [...written, ...crossed];
}

/** The pair model is fitted on sentences that the heads did not see, or it would trust them too much. */
function pairExamples(
  weights: Weights,
  held: readonly Sentence[],
  mode: keyof Weights["applies"],
): Example<number[]>[] {
  const vector = ({ text }: Sentence): Embedding => vectors.get(text) as Embedding;
  const subjects = new Map(
    held.map((one) => [one, subjectOf(weights, one.text, mode === "native" ? vector(one) : undefined)]),
  );
  const needs = new Map([...subjects].map(([one, subject]) => [one, needsOf(weights, subject.topics)]));
  return labelledPairs(held).flatMap(([memory, request, chance, weight]) => {
    const [said, needed] = [subjects.get(memory), needs.get(request)];
    if (!said || !needed || !vectors.has(request.text)) return [];
    const similarity = mode === "none" ? 0 : cosine(vector(memory), vector(request));
    return [{ input: pairFeatures(needed, said, similarity), target: [chance], weight }];
  });
}

const outcomes = new Map<string, boolean[]>();

function check(weights: Weights, { text, label, section }: Sentence): void {
  const note = (name: string, labels: readonly string[], values: ArrayLike<number>, right: string): void => {
    if (labels.includes(right))
      outcomes.set(name, [...(outcomes.get(name) ?? []), likeliest(labels, values) === right]);
  };
  const vector = vectors.get(text);
  const byWording = sparseLogits(weights.typeByWording, wordingOf(text));
  note("topic, by terms", topics, subjectOf(weights, text).topics, section);
  note("request type, by wording", REQUEST_TYPES, byWording, label);
  note("stance", STANCES, sparseLogits(weights.stanceByWording, wordingOf(text)), label);
  if (!vector) return;
  const byBoth = denseLogits(weights.typeByVector, vector).map((logit, i) => logit + byWording[i]);
  note("topic, with vectors", topics, subjectOf(weights, text, vector).topics, section);
  note("request type, with vectors", REQUEST_TYPES, byBoth, label);
}

const pairs: Record<keyof Weights["applies"], Example<number[]>[][]> = { native: [], foreign: [], none: [] };
for (let fold = 0; fold < FOLDS; fold++) {
  const held = corpus.sentences.filter(({ line }) => line % FOLDS === fold);
  const weights = revive(fitHeads(corpus.sentences.filter(({ line }) => line % FOLDS !== fold)));
  for (const sentence of held) check(weights, sentence);
  for (const mode of ["native", "foreign", "none"] as const) pairs[mode].push(pairExamples(weights, held, mode));
}
const applies = {
  native: fitLogistic(pairs.native.flat()),
  foreign: fitLogistic(pairs.foreign.flat()),
  none: fitLogistic(pairs.none.flat()),
};
writeFileSync(WEIGHTS_FILE, `${JSON.stringify({ ...fitHeads(corpus.sentences), applies })}\n`);

console.log(`${corpus.sentences.length} sentences, ${topicWords.length} topic words, ${topics.length} topics`);
for (const [name, results] of outcomes) {
  console.log(`${name}: ${(results.filter(Boolean).length / results.length).toFixed(2)} of ${results.length} held out`);
}
