import { readdirSync, readFileSync } from "node:fs";
import { REQUEST_TYPES, type RequestType, STANCES, type Stance } from "../../src/recall/calibrate/model/weights.ts";

/** "rule" is a standing instruction. The proposer finds those, so they only teach the topics. */
export interface Sentence {
  readonly text: string;
  readonly label: RequestType | Stance | "rule";
  readonly section: string;
  /** Its position among all the lines, which decides its fold. The two halves of a pair share it. */
  readonly line: number;
}

export interface Topic {
  readonly name: string;
  readonly words: string[];
  readonly foreignWords: string[];
  readonly drawsOn: Map<string, number>;
}

export interface Corpus {
  readonly topics: Topic[];
  readonly sentences: Sentence[];
  /** A memory and a request that were written together. */
  readonly pairs: [Sentence, Sentence][];
}

const LABELS: readonly string[] = [...REQUEST_TYPES, ...STANCES, "rule"];

export function isRequest({ label }: Sentence): boolean {
  return REQUEST_TYPES.some((type) => type === label);
}

/** Reads every .txt file here. README.md gives the format. */
export function readCorpus(): Corpus {
  const corpus: Corpus = { topics: [], sentences: [], pairs: [] };
  const files = readdirSync(import.meta.dirname, { recursive: true, encoding: "utf8" });
  for (const file of files.filter((name) => name.endsWith(".txt")).sort()) {
    let section = "";
    for (const line of readFileSync(`${import.meta.dirname}/${file}`, "utf8").split("\n")) {
      if (line.startsWith("# ")) section = line.slice(2);
      else if (line !== "") readLine(corpus, section, line);
    }
  }
  return corpus;
}

function readLine(corpus: Corpus, section: string, line: string): void {
  const position = corpus.sentences.length - corpus.pairs.length;
  const [first, second] = line.split(" | ").flatMap((part): Sentence[] => {
    const [, label = "", text = ""] = /^(.+?): (.+)$/.exec(part) ?? [];
    if (LABELS.includes(label)) return [{ text, label: label as Sentence["label"], section, line: position }];
    if (label === "words") topicNamed(corpus, section).words.push(...text.split(", "));
    else if (label === "foreign words") topicNamed(corpus, section).foreignWords.push(...text.split(", "));
    else if (label === "draws on") {
      for (const [name = "", weight] of text.split(", ").map((entry) => entry.split(" "))) {
        topicNamed(corpus, section).drawsOn.set(name, Number(weight));
      }
    } else throw new Error(`Unknown label in: ${line}`);
    return [];
  });
  if (first) corpus.sentences.push(first);
  if (first && second) {
    corpus.sentences.push(second);
    corpus.pairs.push([first, second]);
  }
}

function topicNamed({ topics }: Corpus, name: string): Topic {
  const topic = topics.find((known) => known.name === name) ?? {
    name,
    words: [],
    foreignWords: [],
    drawsOn: new Map(),
  };
  if (!topics.includes(topic)) topics.push(topic);
  return topic;
}
