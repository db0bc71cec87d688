import { type Access, type ListedMemory, MemvouchError, type ScopedMemory } from "../index.ts";

/** The memories that ids name. A message's id stands for all its memories that the caller may see. */
export async function memoriesNamed(
  scope: ScopedMemory,
  ids: readonly string[],
  access: Access = {},
): Promise<ListedMemory[]> {
  const found = new Map<string, ListedMemory>();
  for (const id of ids) {
    const memory = await scope.get(id, access);
    const named = memory ? [memory] : await memoriesOfMessage(scope, id, access);
    if (named.length === 0) {
      throw new MemvouchError(
        "NOT_FOUND",
        `There is no memory or message ${JSON.stringify(id)}. Use an id that search, query or read gave.`,
      );
    }
    for (const each of named) found.set(each.id, each);
  }
  return [...found.values()];
}

async function memoriesOfMessage(scope: ScopedMemory, id: string, access: Access): Promise<ListedMemory[]> {
  const [entry] = (await scope.ledger({ id, limit: 1, ...access })).items;
  const memories = await Promise.all((entry?.message?.memories ?? []).map((unit) => scope.get(unit, access)));
  return memories.filter((memory) => memory !== undefined);
}

/** The messages that hold these memories' words, for a note to be erased with. */
export function evidenceOf(memories: readonly Pick<ListedMemory, "sources">[]): string[] {
  return [...new Set(memories.flatMap(({ sources }) => sources[0]?.id ?? []))];
}

/** Whether a model wrote it and no person has since vouched for it. Only such a memory is an agent's to change. */
export function isAgents({ sources, decision }: ListedMemory): boolean {
  return sources.every(({ channel }) => channel === "agent") && decision.rule !== "approved";
}
