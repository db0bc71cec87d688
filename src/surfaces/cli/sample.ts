import { readFile } from "node:fs/promises";
import type { Message } from "../../domain/message.ts";
import { DAY, toIso } from "../../domain/time.ts";
import type { Level } from "../../domain/trace.ts";
import type { MemoryStore } from "../../engine/memory-store.ts";
import type { ScopedMemory } from "../../engine/scoped-memory.ts";
import { assetPath } from "../../package/paths.ts";

/** One day in a subject's life. */
interface Scene {
  readonly subject: string;
  readonly daysAgo: number;
  readonly messages?: readonly Message[];
  /**
   * Requests to recall. `wanted` maps words of a memory to the influence that it should have. The labels are
   * model-labelled.
   */
  readonly requests?: readonly { readonly text: string; readonly wanted: Readonly<Record<string, Level>> }[];
  readonly forget?: { readonly origin: string };
}

/** Runs a year of sample activity through the real pipeline, with the clock set back until it is done. */
export class Sample {
  #daysAgo = 0;
  readonly clock = (): number => Date.now() - this.#daysAgo * DAY;

  async play(memory: MemoryStore, tenant: string | undefined): Promise<void> {
    for (const scene of JSON.parse(await readFile(assetPath("console-sample.json"), "utf8")) as Scene[]) {
      this.#daysAgo = scene.daysAgo;
      await this.#playScene(memory.scope({ tenant, subject: scene.subject }), scene);
    }
    this.#daysAgo = 0;
  }

  async #playScene(scope: ScopedMemory, { messages, requests = [], forget }: Scene): Promise<void> {
    if (messages)
      await scope.remember(messages, { session: `chat of ${toIso(this.clock()).slice(0, 10)}`, wait: true });
    if (forget) await scope.forget(forget);
    for (const { text, wanted } of requests) {
      const { run, trace } = await scope.explain(text, { actor: { id: "assistant", role: "agent" } });
      const targetOf = (memory: string): Level | undefined =>
        Object.entries(wanted).find(([words]) => memory.includes(words))?.[1];
      const items = trace.map(({ id, text }) => ({ id, target: targetOf(text) ?? "ignore" }));
      if (items.length > 0) await scope.feedback({ run, items });
    }
  }
}
