import { noteAddressSchema, noteSchema } from "../engine/write/notes.ts";
import { onSubject } from "./operation.ts";

export const noteOperations = {
  "notes.set": onSubject({
    summary: "Set or remove a note",
    effect: "write",
    positional: ["collection", "key"],
    input: noteSchema,
    run: async ({ scope }, note) => ({ note: await scope.notes.set(note) }),
  }),
  "notes.get": onSubject({
    summary: "Show a note",
    effect: "read",
    positional: ["collection", "key"],
    input: noteAddressSchema,
    run: async ({ scope }, address) => ({ note: await scope.notes.get(address) }),
  }),
  "notes.list": onSubject({
    summary: "List a collection's notes",
    effect: "read",
    positional: ["collection"],
    input: noteAddressSchema.pick({ collection: true }),
    run: ({ scope }, { collection }) => scope.notes.list(collection),
  }),
  "notes.versions": onSubject({
    summary: "Show every value that a note has had",
    effect: "read",
    positional: ["collection", "key"],
    input: noteAddressSchema,
    run: ({ scope }, address) => scope.notes.versions(address),
  }),
};
