// A cue is a request that a language model expects a memory to bear on. It is an example for that subject's recalls alone.
import { z } from "zod";
import type { Event, Recorded } from "../../domain/entry.ts";
import { messageOf } from "../../domain/errors.ts";
import { LIMITS } from "../../domain/limits.ts";
import type { Memory } from "../../domain/memory.ts";
import { isStatement } from "../../domain/proposal.ts";
import type { Scope } from "../../domain/scope.ts";
import { cuePrompt, readCues } from "../../propose/model/cues.ts";
import { comparable, type TaughtExample } from "../../recall/examples/taught.ts";
import type { Understanding } from "../../recall/examples/understanding.ts";
import { type Engine, meteredModel } from "../engine.ts";
import type { ScopeState } from "../state/scope-state.ts";
import { record } from "../write/record.ts";
import { allStand } from "./read-batch.ts";

export const CUES = "memvouch/cues";

/** A cue keeps its vector, so that no process has to embed it again. */
const noteSchema = z.object({
  embedder: z.string().nullable(),
  cues: z.array(z.object({ request: z.string(), vector: z.base64().nullable() })),
});

/** Has the model propose cues for the first statements among some units. Its failure is reported, not thrown. */
export async function proposeCues(engine: Engine, scope: Scope, units: readonly Memory[]): Promise<void> {
  for (const unit of units.filter(({ kind }) => isStatement(kind)).slice(0, engine.cues ?? 0)) {
    const isWanting = (state: ScopeState): boolean => allStand(state, [unit]) && !state.ledger.note(CUES, unit.id);
    if (!(await engine.scopes.read(scope, isWanting))) continue;
    let requests: string[];
    try {
      requests = readCues((await meteredModel(engine, scope).complete(cuePrompt(unit.text))).text);
    } catch (error) {
      return engine.notify({ type: "warning", message: `The language model proposed no cues: ${messageOf(error)}` });
    }
    if (requests.length === 0) continue;
    const vectors = (await engine.vectors.ofQueries(requests)).map((vector) => Buffer.from(vector).toString("base64"));
    const cues = requests.map((request, at) => ({ request, vector: vectors[at] ?? null }));
    const value = { embedder: engine.vectors.id ?? null, cues };
    const note: Event = { type: "note", payload: { collection: CUES, key: unit.id, memory: unit.id, value } };
    await record(engine, scope, (state) => (isWanting(state) ? [note] : []));
  }
}

/** The cues of a subject's latest memories to have any. Those that another embedder read go by their words. */
export function cuesIn(state: ScopeState, understanding: Understanding): TaughtExample[] {
  const examplesIn = ({ payload }: Recorded<"note">): TaughtExample[] => {
    const note = noteSchema.safeParse(payload.value).data;
    const memory = state.memory(payload.key);
    if (!note || !memory) return [];
    const statement = comparable(memory.text, memory.embedding, understanding);
    return note.cues.map(({ request, vector }) => {
      const isUsable = vector !== null && note.embedder === state.head.vectors?.embedder;
      const embedding = isUsable ? new Int8Array(Buffer.from(vector, "base64")) : undefined;
      return { statement, request: comparable(request, embedding, understanding), bears: true };
    });
  };
  return state.memo(`cues by ${understanding.vectors?.embedder}`, () =>
    state.ledger.latestNotes(CUES, LIMITS.cuedMemories).flatMap(examplesIn),
  );
}
