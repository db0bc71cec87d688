// The entry point of the thread that builds deferred writes. To the store it is one more process.
import { parentPort, workerData } from "node:worker_threads";
import { openStore } from "../adapters/stores/open-store.ts";
import { startBuildQueue } from "../engine/build/build-queue.ts";
import { closeEngine, createEngine } from "../engine/create-engine.ts";
import type { Embedder } from "../ports/embedder.ts";
import type { BuilderData, FromBuilder, ToBuilder } from "./builder-messages.ts";

const { url, policy, embedder: id } = workerData as BuilderData;
const send = (message: FromBuilder): void => parentPort?.postMessage(message);

/** The queue builds one batch at a time, so there is never more than one call out. */
let call: { resolve(vectors: readonly ArrayLike<number>[]): void; reject(error: Error): void } | undefined;
const embed: Embedder["embed"] = (texts) =>
  new Promise((resolve, reject) => {
    call = { resolve, reject };
    send({ type: "embed", texts });
  });

const store = await openStore(url);
const engine = createEngine({
  store,
  policy,
  embedder: id === undefined ? undefined : { id, embed },
  notify: send,
  now: Date.now,
});
const builder = startBuildQueue(engine);

parentPort?.on("message", async (message: ToBuilder) => {
  if (message.type === "embedded") call?.resolve(message.vectors);
  if (message.type === "failed") call?.reject(new Error(message.message));
  if (message.type === "wake") builder.wake();
  if (message.type !== "stop") return;
  await closeEngine({ ...engine, builder });
  parentPort?.close();
});
