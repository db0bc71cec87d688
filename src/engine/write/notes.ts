import { z } from "zod";
import type { Recorded } from "../../domain/entry.ts";
import { MemvouchError } from "../../domain/errors.ts";
import { jsonObjectSchema, nameSchema, parseInput } from "../../domain/input.ts";
import { LIMITS } from "../../domain/limits.ts";
import type { Metadata } from "../../domain/message.ts";
import type { Scope } from "../../domain/scope.ts";
import { toIso } from "../../domain/time.ts";
import type { Engine } from "../engine.ts";
import { notFound } from "../read/find.ts";
import { record } from "./record.ts";
import { redactJson } from "./utterance.ts";

export const noteAddressSchema = z.strictObject({
  collection: nameSchema.describe('The kind of note. Names that start with "memvouch/" are reserved'),
  key: nameSchema.describe("Its name within the collection"),
});
export type NoteAddress = z.input<typeof noteAddressSchema>;

export const noteSchema = noteAddressSchema.extend({
  value: jsonObjectSchema(LIMITS.noteCharacters, LIMITS.noteDepth)
    .nullable()
    .describe("A JSON object, or null to remove the note"),
  session: nameSchema.optional().describe("A conversation that it is erased with"),
  cites: z.array(nameSchema).max(LIMITS.pageSize).readonly().optional().describe("Evidence that it is erased with"),
  ifVersion: z.int().min(0).optional().describe("Refuse unless this is its version now; 0 if it must not exist"),
});
export type NoteInput = z.input<typeof noteSchema>;

export interface Note {
  readonly key: string;
  readonly value: Metadata;
  /** Its position on the ledger. */
  readonly version: number;
  readonly at: string;
}

function toNote({ seq, recordedAt, payload }: Recorded<"note">): Note {
  return { key: payload.key, value: structuredClone(payload.value) as Metadata, version: seq, at: toIso(recordedAt) };
}

export async function setNote(engine: Engine, scope: Scope, input: NoteInput): Promise<Note | undefined> {
  const { ifVersion, value, ...note } = parseInput(noteSchema, input, "note");
  const state = await record(engine, scope, ({ ledger }) => {
    const erased = note.cites?.find((id) => !ledger.evidence(id));
    if (erased !== undefined) throw notFound("evidence", erased);
    if (ifVersion !== undefined && ifVersion !== (ledger.note(note.collection, note.key)?.seq ?? 0)) {
      throw new MemvouchError(
        "CONFLICT",
        `The note ${JSON.stringify(note.key)} has changed since it was read. Read it again.`,
      );
    }
    return [{ type: "note", payload: { ...note, value: redactJson(value) } }];
  });
  const stored = await state.read(() => state.ledger.note(note.collection, note.key));
  return stored && toNote(stored);
}

export async function getNote(engine: Engine, scope: Scope, address: NoteAddress): Promise<Note | undefined> {
  const { collection, key } = parseInput(noteAddressSchema, address, "note");
  const note = await engine.scopes.read(scope, ({ ledger }) => ledger.note(collection, key));
  return note && toNote(note);
}

export async function listNotes(engine: Engine, scope: Scope, collection: string): Promise<{ items: Note[] }> {
  const notes = await engine.scopes.read(scope, ({ ledger }) =>
    ledger.notes(parseInput(nameSchema, collection, "collection")),
  );
  return { items: Array.from(notes.values(), toNote) };
}

/** Every value that a note has had, oldest first. */
export async function noteVersions(engine: Engine, scope: Scope, address: NoteAddress): Promise<{ items: Note[] }> {
  const { collection, key } = parseInput(noteAddressSchema, address, "note");
  return {
    items: (await engine.scopes.read(scope, ({ ledger }) => ledger.versionsOfNote(collection, key))).map(toNote),
  };
}
