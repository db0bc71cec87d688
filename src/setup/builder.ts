import { Worker } from "node:worker_threads";
import { messageOf } from "../domain/errors.ts";
import type { Notify } from "../domain/notice.ts";
import type { Builder } from "../engine/build/build-queue.ts";
import type { Embedder } from "../ports/embedder.ts";
import type { BuilderData, FromBuilder, ToBuilder } from "./builder-messages.ts";

const RESTART_MS = 5000;

/** Runs the build queue on a thread of its own, so that cutting, gating and linking never hold up a request. */
export function startBuilderThread(
  data: Omit<BuilderData, "embedder">,
  embedder: Embedder | undefined,
  notify: Notify,
): Builder {
  let isStopped = false;
  let restart: NodeJS.Timeout | undefined;
  let thread = start();

  function start(): { send(message: ToBuilder): void; exited: Promise<void> } {
    const workerData: BuilderData = { ...data, embedder: embedder?.id };
    // The parent's flags are not passed on: some, such as --input-type, are refused in a thread.
    const worker = new Worker(new URL("./builder-thread.js", import.meta.url), { workerData, execArgv: [] });
    const send = (message: ToBuilder): void => worker.postMessage(message);
    worker.on("message", async (message: FromBuilder) => {
      if (message.type !== "embed") return notify(message);
      try {
        send({ type: "embedded", vectors: (await embedder?.embed(message.texts, "passage")) ?? [] });
      } catch (error) {
        send({ type: "failed", message: messageOf(error) });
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
