import { Worker } from "node:worker_threads";
import { messageOf } from "../domain/errors.ts";
import type { Notify } from "../domain/notice.ts";
import type { Builder } from "../engine/build/build-queue.ts";
import { packagePath } from "../package/paths.ts";
import type { BuilderData, FromBuilder, ModelCall, Models, ToBuilder } from "./builder-messages.ts";

const RESTART_MS = 5000;

/** Runs the build queue on a thread of its own, so that cutting, gating and linking never hold up a request. */
export function startBuilderThread(data: Omit<BuilderData, "modelIds">, models: Models, notify: Notify): Builder {
  let isStopped = false;
  let restart: NodeJS.Timeout | undefined;
  let thread = start();

  function start(): { send(message: ToBuilder): void; exited: Promise<void> } {
    const workerData: BuilderData = {
      ...data,
      modelIds: { embedder: models.embedder?.id, comparer: models.comparer?.id, llm: models.llm?.id },
    };
    // The parent's flags are not passed on: some, such as --input-type, are refused in a thread.
    const worker = new Worker(packagePath("dist/setup/builder-thread.js"), { workerData, execArgv: [] });
    const send = (message: ToBuilder): void => worker.postMessage(message);
    worker.on("message", async (message: FromBuilder) => {
      if (message.type !== "call") return notify(message);
      try {
        send({ type: "answered", id: message.id, answer: await answer(message.call, models) });
      } catch (error) {
        send({ type: "failed", id: message.id, message: messageOf(error) });
      }
    });
    worker.on("error", (error) => {
      notify({
        type: "warning",
        message: `The builder of deferred writes failed, and will be started again: ${messageOf(error)}`,
      });
      if (isStopped) return;
      restart = setTimeout(() => {
        thread = start();
      }, RESTART_MS);
    });
    return { send, exited: new Promise((resolve) => worker.once("exit", () => resolve())) };
  }

  return {
    wake: () => thread.send({ type: "wake" }),
    stop() {
      isStopped = true;
      clearTimeout(restart);
      thread.send({ type: "stop" });
      return thread.exited;
    },
  };
}

function answer(call: ModelCall, { embedder, comparer, llm }: Models): Promise<unknown> | undefined {
  if (call.model === "embedder") return embedder?.embed(call.texts, "passage");
  return call.model === "comparer" ? comparer?.compare(call.pairs) : llm?.complete(call.prompt);
}
