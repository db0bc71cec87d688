import { z } from "zod";
import { filledTextSchema } from "../../domain/input.ts";
import { LIMITS } from "../../domain/limits.ts";
import type { Memory } from "../../domain/memory.ts";
import type { Scope } from "../../domain/scope.ts";
import { MINUTE } from "../../domain/time.ts";
import type { Example } from "../../recall/examples/format.ts";
import { type Comparable, comparable, type TaughtExample } from "../../recall/examples/taught.ts";
import type { Understanding } from "../../recall/examples/understanding.ts";
import { digestOf } from "../../util/digest.ts";
import type { Embedding } from "../../vectors/embedding.ts";
import type { Engine } from "../engine.ts";
import { isPromoted } from "../state/filing.ts";
import type { ScopeState } from "../state/scope-state.ts";

/** The collection of the notes that turn feedback into examples. Each is erased with its memory. */
export const LESSONS = "memvouch/examples";
const lessonSchema = z.object({ request: z.string(), bears: z.boolean() });

const exampleText = filledTextSchema(LIMITS.proposalCharacters);
const requests = z.array(exampleText).max(LIMITS.listLength).readonly();
export const examplesSchema = z
  .array(z.object({ statement: exampleText, yes: requests.default([]), no: requests.optional() }))
  .max(LIMITS.ownExamples);

/** How long a process goes on with a tenant's lessons before it looks whether another has erased any. */
const KEPT_FOR = MINUTE;
const MOST_TENANTS = 100;

interface Kept {
  readonly teachers: string | undefined;
  readonly understanding: Understanding;
  readonly at: number;
  readonly lessons: Promise<TaughtExample[]>;
}

function settingFor(tenant: string): string {
  return `teachers ${digestOf(tenant)}`;
}

/** The examples that the application gave, and those that a tenant's feedback made. */
export class TaughtExamples {
  readonly #examples: readonly Example[];
  readonly #given = new Map<Understanding, Promise<TaughtExample[]>>();
  readonly #byTenant = new Map<string, Kept>();
  /** For each tenant, the vectors of its lessons' requests, so that looking again embeds only what is new. */
  readonly #embedded = new Map<string, ReadonlyMap<string, Embedding | undefined>>();

  constructor(examples: readonly Example[]) {
    this.#examples = examples;
  }

  async of(engine: Engine, tenant: string, understanding: Understanding): Promise<TaughtExample[]> {
    const given = this.#given.get(understanding) ?? this.#readGiven(engine, understanding);
    this.#given.set(understanding, given);
    const teachers = await engine.store.setting(settingFor(tenant));
    if (teachers === undefined) return given;
    const last = this.#byTenant.get(tenant);
    const isFresh =
      last?.teachers === teachers && last.understanding === understanding && engine.now() - last.at < KEPT_FOR;
    const kept = isFresh
      ? last
      : {
          teachers,
          understanding,
          at: engine.now(),
          lessons: this.#readTaught(engine, tenant, teachers, understanding),
        };
    if (this.#byTenant.size >= MOST_TENANTS && !last) for (const other of this.#byTenant.keys()) this.drop(other);
    this.#byTenant.set(tenant, kept);
    kept.lessons.catch(() => this.drop(tenant));
    return [...(await given), ...(await kept.lessons)];
  }

  /** Notes that a subject's ledger has lessons. The list holds scope keys, which name nobody. */
  async register({ store }: Engine, { tenant, key }: Scope, seq: number): Promise<void> {
    await store.changeSetting(settingFor(tenant), (teachers) => {
      const others = teachersIn(teachers).filter(([other]) => other !== key);
      return JSON.stringify([[key, seq], ...others].slice(0, LIMITS.teachingSubjects));
    });
  }

  drop(tenant: string): void {
    this.#byTenant.delete(tenant);
    this.#embedded.delete(tenant);
  }

  async #readGiven({ examples: models }: Engine, understanding: Understanding): Promise<TaughtExample[]> {
    const pairs = this.#examples.flatMap(({ statement, yes, no = [] }) =>
      [...yes, ...no].map((request, at) => ({ statement, request, bears: at < yes.length })),
    );
    const read = async (texts: readonly string[], purpose: "query" | "passage"): Promise<Comparable[]> => {
      const vectors = understanding.vectors ? await models.keptVectors(texts, purpose) : [];
      return texts.map((text, at) => comparable(text, vectors[at], understanding));
    };
    const statements = await read(
      pairs.map(({ statement }) => statement),
      "passage",
    );
    const asked = await read(
      pairs.map(({ request }) => request),
      "query",
    );
    return pairs.map(({ bears }, at) => ({
      statement: statements[at] as Comparable,
      request: asked[at] as Comparable,
      bears,
    }));
  }

  async #readTaught(
    engine: Engine,
    tenant: string,
    teachers: string,
    understanding: Understanding,
  ): Promise<TaughtExample[]> {
    const taught: ReturnType<typeof lessonsIn> = [];
    for (const [key] of teachersIn(teachers)) {
      if (taught.length < LIMITS.ownExamples) taught.push(...(await engine.scopes.read({ key, tenant }, lessonsIn)));
    }
    const latest = taught.slice(0, LIMITS.ownExamples);
    const known = new Map(latest.map(({ request }) => [request, this.#embedded.get(tenant)?.get(request)]));
    const missing = [...known.keys()].filter((request) => !known.get(request));
    const vectors = understanding.vectors && missing.length > 0 ? await engine.vectors.ofQueries(missing) : [];
    for (const [at, request] of missing.entries()) known.set(request, vectors[at]);
    this.#embedded.set(tenant, known);
    return latest.map(({ memory, request, bears }) => ({
      statement: comparable(memory.text, memory.embedding, understanding),
      request: comparable(request, known.get(request), understanding),
      bears,
    }));
  }
}

function teachersIn(setting: string | undefined): [key: string, seq: number][] {
  return JSON.parse(setting ?? "[]");
}

function lessonsIn(state: ScopeState): (z.output<typeof lessonSchema> & { memory: Memory })[] {
  return [...state.ledger.notes(LESSONS).values()].reverse().flatMap(({ payload }) => {
    const lesson = lessonSchema.safeParse(payload.value).data;
    const memory = state.memory(payload.memory ?? "");
    return lesson && memory && isPromoted(memory) ? { ...lesson, memory } : [];
  });
}
