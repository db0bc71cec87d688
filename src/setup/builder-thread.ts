// The entry point of the thread that builds deferred writes. To the store it is one more process.
import { parentPort, workerData } from "node:worker_threads";
import { openStore } from "../adapters/stores/open-store.ts";
import { startBuildQueue } from "../engine/build/build-queue.ts";
import { closeEngine, createEngine } from "../engine/create-engine.ts";
import type { BuilderData, FromBuilder, ModelCall, ToBuilder } from "./builder-messages.ts";

const { url, policy, secondOpinions, modelIds } = workerData as BuilderData;
const send = (message: FromBuilder): void => parentPort?.postMessage(message);

const calls = new Map<number, { resolve(answer: unknown): void; reject(error: unknown): void }>();
let lastCall = 0;

/** A signal cannot cross to another thread, so it only ends the wait. */
function ask<Answer>(call: ModelCall, signal?: AbortSignal): Promise<Answer> {
  const id = ++lastCall;
  return new Promise<Answer>((resolve, reject) => {
    calls.set(id, { resolve, reject });
    signal?.addEventListener("abort", () => reject(signal.reason));
    send({ type: "call", id, call });
  }).finally(() => calls.delete(id));
}

const { embedder, comparer, llm } = modelIds;
const store = await openStore(url);
const engine = createEngine({
  store,
  policy,
  secondOpinions,
  embedder: embedder === undefined ? undefined : { id: embedder, embed: (texts) => ask({ model: "embedder", texts }) },
  comparer:
    comparer === undefined ? undefined : { id: comparer, compare: (pairs) => ask({ model: "comparer", pairs }) },
  llm:
    llm === undefined
      ? undefined
      : { id: llm, complete: ({ signal, ...prompt }) => ask({ model: "llm", prompt }, signal) },
  notify: send,
  now: Date.now,
});
const builder = startBuildQueue(engine);

parentPort?.on("message", async (message: ToBuilder) => {
  if (message.type === "answered") calls.get(message.id)?.resolve(message.answer);
  if (message.type === "failed") calls.get(message.id)?.reject(new Error(message.message));
  if (message.type === "wake") builder.wake();
  if (message.type !== "stop") return;
  await closeEngine({ ...engine, builder });
  parentPort?.close();
});
