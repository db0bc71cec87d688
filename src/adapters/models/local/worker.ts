import { type ChildProcess, fork } from "node:child_process";
import { existsSync } from "node:fs";
import { extname } from "node:path";
import { fileURLToPath } from "node:url";
import type { Graph, Pooling } from "./session.ts";
import type { Sequence } from "./tokenizer.ts";

const IDLE_MS = 10_000;

/**
 * A copy of a model in a child process. A thread would be lighter, but this ONNX Runtime can abort a program that exits
 * while a thread is running it. A worker is only ever a speed-up: whatever it cannot answer, its caller computes.
 */
export class Worker {
  private readonly arguments: readonly string[];
  private readonly waiting: ((rows?: Float32Array[]) => void)[] = [];
  private child?: ChildProcess;
  private idle?: NodeJS.Timeout;
  private state: "stopped" | "starting" | "ready" | "broken" = "stopped";

  constructor({ source, optimize }: Graph, pooling: Pooling) {
    this.arguments = [typeof source === "string" ? source : "", String(optimize), pooling];
    if (typeof source !== "string") this.state = "broken";
  }

  /** Gives a row for each sequence; or nothing while the process is starting, or if it fails. */
  async run(batches: readonly Sequence[][]): Promise<Float32Array[] | undefined> {
    if (this.state === "stopped") this.start();
    if (this.state !== "ready") return undefined;
    return new Promise((resolve) => {
      this.waiting.push(resolve);
      this.child?.channel?.ref();
      this.child?.send(batches);
    });
  }

  private start(): void {
    const child = spawn(this.arguments);
    this.child = child;
    this.state = child ? "starting" : "broken";
    const fail = (): void => {
      if (this.child === child) this.stop("broken");
    };
    child?.on("error", fail).on("disconnect", fail);
    child?.on("message", (reply: "ready" | Float32Array[]) => this.receive(reply));
    child?.unref();
    child?.channel?.unref();
  }

  private receive(reply: "ready" | Float32Array[]): void {
    if (reply === "ready") this.state = "ready";
    else this.waiting.shift()?.(reply);
    if (this.waiting.length > 0) return;
    // An idle worker neither keeps the program running nor holds its memory for long.
    this.child?.channel?.unref();
    clearTimeout(this.idle);
    this.idle = setTimeout(() => this.waiting.length === 0 && this.stop("stopped"), IDLE_MS).unref();
  }

  private stop(state: "stopped" | "broken"): void {
    clearTimeout(this.idle);
    this.child?.removeAllListeners("message").kill();
    this.child = undefined;
    this.state = state;
    for (const resolve of this.waiting.splice(0)) resolve();
  }
}

/** A bundler may have left the program out, and a sandbox may forbid child processes. */
function spawn(args: readonly string[]): ChildProcess | undefined {
  try {
    const extension = extname(import.meta.url);
    const program = fileURLToPath(new URL(`./worker-main${extension}`, import.meta.url));
    // The parent's own flags (--inspect, --eval) must not be passed on. Unbuilt source needs its loader.
    const execArgv = extension === ".ts" ? ["--import", "tsx"] : [];
    if (!existsSync(program)) return undefined;
    return fork(program, args, { execArgv, serialization: "advanced", stdio: ["ignore", "ignore", "ignore", "ipc"] });
  } catch {
    return undefined;
  }
}
