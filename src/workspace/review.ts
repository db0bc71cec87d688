import { isStatement } from "../domain/proposal.ts";
import type { Access, ListedMemory, ScopedMemory } from "../index.ts";
import { termsOf } from "../text/terms/terms.ts";
import { firstItems } from "./pages.ts";
import { isAgents } from "./sources.ts";

const PROBLEMS = ["contradicted", "stale", "unsupported", "hard-to-find"] as const;

export interface Finding {
  readonly problem: (typeof PROBLEMS)[number];
  readonly memory: ListedMemory;
  readonly reason: string;
  /** Ids of the memories that it conflicts with, or that have overtaken its sources. */
  readonly related: readonly string[];
}

export interface Review {
  readonly checked: number;
  /** The gravest first. */
  readonly findings: readonly Finding[];
}

const MOST_CHECKED = 5000;
/** The most memories that are tested for being hard to find, since each costs a search. */
const MOST_SOUGHT = 50;
const FOUND_WITHIN = 10;

/** Looks over the newest memories for what needs attention. It calls no language model and changes nothing. */
export async function reviewMemory(scope: ScopedMemory, access: Access = {}): Promise<Review> {
  const memories = await firstItems(MOST_CHECKED, (page) =>
    scope.list({ ...page, ...access, statuses: ["current", "disputed"], shelves: ["active", "hidden"] }),
  );
  const findings: Finding[] = [];
  for (const memory of memories) {
    const finding =
      (await staleness(scope, memory, access)) ?? (await contradiction(scope, memory, access)) ?? lackOfSupport(memory);
    if (finding) findings.push(finding);
  }
  const frequencies = termFrequencies(memories);
  for (const memory of memories.filter(({ kind }) => isStatement(kind)).slice(0, MOST_SOUGHT)) {
    const reason = await whyHardToFind(scope, memory, frequencies, access);
    if (reason) findings.push({ problem: "hard-to-find", memory, reason, related: [] });
  }
  findings.sort((a, b) => PROBLEMS.indexOf(a.problem) - PROBLEMS.indexOf(b.problem));
  return { checked: memories.length, findings };
}

async function contradiction(scope: ScopedMemory, memory: ListedMemory, access: Access): Promise<Finding | undefined> {
  if (memory.status !== "disputed") return undefined;
  const related = ((await scope.get(memory.id, access))?.conflicts ?? []).map(({ id }) => id);
  return { problem: "contradicted", memory, reason: "Another memory says otherwise.", related };
}

function lackOfSupport(memory: ListedMemory): Finding | undefined {
  if (!isAgents(memory) || memory.decision.rule !== "agent-reported") return undefined;
  return { problem: "unsupported", memory, reason: "An agent reported it and cited no evidence.", related: [] };
}

async function staleness(scope: ScopedMemory, memory: ListedMemory, access: Access): Promise<Finding | undefined> {
  const related = memory.sources[0]?.channel === "agent" ? await overtakers(scope, memory, access) : undefined;
  return related && { problem: "stale", memory, reason: "Something that it rests on no longer holds.", related };
}

/** What has superseded a memory's sources, however far back, or nothing if they all hold. */
async function overtakers(scope: ScopedMemory, memory: ListedMemory, access: Access): Promise<string[] | undefined> {
  const lineage = new Set([memory.id]);
  const sources: ListedMemory[] = [];
  for (const id of lineage) {
    const detail = await scope.get(id, access);
    if (!detail) continue;
    sources.push(detail);
    for (const source of detail.derivesFrom) lineage.add(source);
  }
  // A refinement supersedes its own source, which does not make it stale.
  const gone = sources.filter(({ status, supersededBy = "" }) => status === "superseded" && !lineage.has(supersededBy));
  return gone.length > 0 ? gone.flatMap(({ supersededBy }) => supersededBy ?? []) : undefined;
}

function termFrequencies(memories: readonly ListedMemory[]): Map<string, number> {
  const frequencies = new Map<string, number>();
  for (const term of memories.flatMap(({ text }) => [...new Set(termsOf(text))])) {
    frequencies.set(term, (frequencies.get(term) ?? 0) + 1);
  }
  return frequencies;
}

/** Searches for a memory without its rarest word, which stands for the answer that the person asking has forgotten. */
async function whyHardToFind(
  scope: ScopedMemory,
  memory: ListedMemory,
  frequencies: ReadonlyMap<string, number>,
  access: Access,
): Promise<string | undefined> {
  const frequency = (word: string): number => Math.min(...termsOf(word).map((term) => frequencies.get(term) ?? 1));
  const words = [...new Intl.Segmenter(undefined, { granularity: "word" }).segment(memory.text)]
    .map(({ segment }) => segment)
    .filter((word) => termsOf(word).length > 0);
  if (words.length < 2) return "It does not say what it is about.";
  const answer = words.reduce((rarest, word) => (frequency(word) <= frequency(rarest) ? word : rarest));
  const query = words.toSpliced(words.lastIndexOf(answer), 1).join(" ");
  const { items } = await scope.search(query, { limit: FOUND_WITHIN, ...access });
  const isFound = items.some(({ sources }) => sources.some(({ id }) => id === memory.sources[0]?.id));
  return isFound ? undefined : `A search for ${JSON.stringify(query)} does not find it.`;
}
