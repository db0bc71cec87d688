import { z } from "zod";
import { parseInput } from "../../domain/input.ts";
import { STATUSES } from "../../domain/item.ts";
import { type MemorySystem, type Remembered, type StoreUnderTest, wrapStores } from "../system.ts";

/** Other languages write null for what is absent. */
export function optional<T>(schema: z.ZodType<T>): z.ZodType<T | undefined> {
  return schema.nullish().transform((value) => value ?? undefined);
}

/** What another system may give for a list of memories. A string is a memory with nothing but its text. */
export const Memories: z.ZodType<Remembered[]> = z.array(
  z.preprocess(
    (memory) => (typeof memory === "string" ? { text: memory } : memory),
    z.object({
      text: z.string(),
      refs: optional(z.array(z.string())),
      status: optional(z.enum(STATUSES)),
      influence: optional(z.enum(["control", "bound"])),
    }),
  ),
);

const Served = z.object({ context: z.string(), items: Memories });

/** Validates the results of a system that is not type-checked, and names what has the wrong shape. */
export function checked(system: MemorySystem): MemorySystem {
  return wrapStores(system, (store): Partial<StoreUnderTest> => {
    const serve = store.serve?.bind(store);
    return {
      retrieveMemories: async (request) =>
        parseInput(Memories, await store.retrieveMemories(request), "retrieveMemories()"),
      getAllMemories: async () => parseInput(Memories, await store.getAllMemories(), "getAllMemories()"),
      serve: serve && (async (request) => parseInput(Served, await serve(request), "serve()")),
    };
  });
}
