/** The path from the root down to `leaf`. Edits and retries leave other branches, which the person abandoned. */
export function branchTo<Node>(leaf: Node | undefined, parentOf: (node: Node) => Node | undefined): Node[] {
  const path = new Set<Node>();
  for (let node = leaf; node !== undefined && !path.has(node); node = parentOf(node)) path.add(node);
  return [...path].reverse();
}

export const ABANDONED = "on a branch that an edit or retry replaced";
