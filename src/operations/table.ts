import { governanceOperations } from "./governance.ts";
import { memoryOperations } from "./memories.ts";
import { noteOperations } from "./notes.ts";
import type { Operation } from "./operation.ts";
import { storeOperations } from "./store.ts";

/** Every surface is generated from this table, so that they cannot drift apart. */
export const OPERATIONS = {
  ...memoryOperations,
  ...governanceOperations,
  ...noteOperations,
  ...storeOperations,
} satisfies Record<string, Operation>;

export type OperationName = keyof typeof OPERATIONS;
export type OutputOf<Name extends OperationName> = Awaited<ReturnType<(typeof OPERATIONS)[Name]["run"]>>;
