import { z } from "zod";
import { pageSchema } from "../domain/input.ts";
import { calibrateOptionsSchema } from "../engine/feedback/calibrate.ts";
import { onStore } from "./operation.ts";

const nothing = z.strictObject({});

export const storeOperations = {
  subjects: onStore({
    summary: "List the subjects that have memory",
    effect: "read",
    input: z.strictObject(pageSchema.shape),
    run: ({ memory, reach }, page) => memory.subjects({ ...reach, ...page }),
  }),
  stats: onStore({
    summary: "Count what the store holds",
    effect: "read",
    input: nothing,
    run: ({ memory, reach }) => memory.stats(reach),
  }),
  verify: onStore({
    summary: "Check every ledger for altered, missing or reordered entries",
    effect: "read",
    input: nothing,
    run: ({ memory, reach }) => memory.verify(reach),
  }),
  calibrate: onStore({
    summary: "Say which way recall leans by its feedback, and refit the strictness",
    effect: "read",
    input: calibrateOptionsSchema.omit({ tenant: true, subject: true }),
    run: ({ memory, reach }, options) => memory.calibrate({ ...reach, ...options }),
  }),
  reindex: onStore({
    summary: "Move the store to the configured embedder, and embed and compare any backlog",
    effect: "write",
    input: nothing,
    run: ({ memory }) => memory.reindex(),
  }),
};
