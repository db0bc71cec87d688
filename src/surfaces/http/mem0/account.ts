import type { Caller } from "../../../domain/api-key.ts";
import { MemvouchError } from "../../../domain/errors.ts";
import type { Page } from "../../../domain/input.ts";
import { LIMITS } from "../../../domain/limits.ts";
import type { MemoryStore } from "../../../engine/memory-store.ts";
import type { ListedMemory } from "../../../engine/read/listing.ts";
import { perform } from "../../../operations/perform.ts";
import type { OperationName, OutputOf } from "../../../operations/table.ts";
import type { Entities } from "./requests.ts";

export const ENTITY_TYPES = ["user", "agent", "app", "run"] as const;
export type EntityType = (typeof ENTITY_TYPES)[number];

const OWNERLESS = /^mem0\/(agent|app|run)\/(.+)$/s;

/** A user is a subject of the same name. What is added without a user goes to a subject of its agent, app or run. */
export function subjectOf(type: EntityType, name: string): string {
  if (type !== "user") return `mem0/${type}/${name}`;
  if (!OWNERLESS.test(name)) return name;
  throw new MemvouchError("INVALID_INPUT", 'user_id: names that start with "mem0/" are reserved. Use another.');
}

/** Where memories with these ids are kept. */
export function homeOf(entities: Entities): string {
  const type = ENTITY_TYPES.find((type) => entities[`${type}_id`] !== undefined);
  if (!type) throw new MemvouchError("INVALID_INPUT", "Give at least one of user_id, agent_id, app_id and run_id.");
  return subjectOf(type, entities[`${type}_id`] as string);
}

export function entityOf(subject: string): { type: EntityType; name: string } {
  const [, type = "user", name = subject] = OWNERLESS.exec(subject) ?? [];
  return { type: type as EntityType, name };
}

export async function everyPage<T>(read: (page: { limit: number; cursor?: string }) => Promise<Page<T>>): Promise<T[]> {
  const all: T[] = [];
  let cursor: string | undefined;
  do {
    const page = await read({ limit: LIMITS.pageSize, cursor });
    all.push(...page.items);
    cursor = page.nextCursor;
  } while (cursor !== undefined);
  return all;
}

/** What one key can reach. All of it goes through the operations, so the key's role and tenant hold here too. */
export class Account {
  readonly caller: Caller;
  readonly #memory: MemoryStore;

  constructor(memory: MemoryStore, caller: Caller) {
    this.#memory = memory;
    this.caller = caller;
  }

  call<Name extends OperationName>(name: Name, subject: string | undefined, input: object): Promise<OutputOf<Name>> {
    return perform(this.#memory, this.caller, name, { ...input, subject });
  }

  /** The subject for these ids. If they name no user, a key that is bound to a subject uses that one. */
  subjectFor(entities: Entities): string {
    const home = homeOf(entities);
    return entities.user_id === undefined ? (this.caller.subject ?? home) : home;
  }

  async subjects(): Promise<string[]> {
    if (this.caller.subject !== undefined) return [this.caller.subject];
    return (await everyPage((page) => this.call("subjects", undefined, page))).map(({ subject }) => subject);
  }

  memories(subject: string, filter: object): Promise<ListedMemory[]> {
    const shelves = ["active", "compressed", "hidden"];
    return everyPage((page) => this.call("list", subject, { shelves, ...filter, ...page }));
  }
}
