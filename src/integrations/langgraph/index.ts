export type { ItemOptions } from "./items.ts";
export { MemvouchStore, type MemvouchStoreOptions } from "./store.ts";
