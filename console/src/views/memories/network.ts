import { SELF } from "../../../../src/domain/proposal.ts";
import type { ListedMemory } from "../../../../src/index.ts";

const MOST_NODES = 14;

export interface Node {
  readonly name: string;
  /** "about" for those that memories are about, and "mentioned" for the rest. */
  role: "about" | "object" | "mentioned";
  mentions: number;
}

export interface Edge {
  readonly from: string;
  readonly to: string;
  /** A memory that links them. */
  readonly text: string;
}

/** Who and what the memories name most, and which of them are named together. `SELF` stands for the subject. */
export function networkOf(memories: readonly ListedMemory[]): { nodes: Node[]; edges: Edge[] } {
  const nodes = new Map<string, Node>();
  const edges = new Map<string, Edge>();
  for (const { about = SELF, entities, kind, text } of memories) {
    // "my sister Inês" and "Inês" are one node.
    const from = /\p{Lu}.*$/u.exec(about)?.[0] ?? about;
    for (const name of new Set([from, ...entities])) {
      if (name === SELF) continue;
      const node = nodes.get(name) ?? { name, role: "mentioned", mentions: 0 };
      nodes.set(name, node);
      node.mentions += 1;
      if (name === from) node.role = kind === "object" ? "object" : "about";
      const edge = name === from ? { from: SELF, to: name, text } : { from, to: name, text };
      edges.set(JSON.stringify([edge.from, edge.to]), edge);
    }
  }
  const kept = [...nodes.values()].sort((a, b) => b.mentions - a.mentions).slice(0, MOST_NODES);
  const isKept = (name: string): boolean => name === SELF || kept.some((node) => node.name === name);
  const links = [...edges.values()].filter(({ from, to }) => isKept(from) && isKept(to));
  // Those that are linked stand side by side on the ring, so that few lines cross.
  const anchorOf = ({ name }: Node): string => links.find(({ from, to }) => to === name && from !== SELF)?.from ?? name;
  return { nodes: kept.sort((a, b) => anchorOf(a).localeCompare(anchorOf(b))), edges: links };
}
