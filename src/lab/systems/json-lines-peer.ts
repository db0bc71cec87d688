import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { z } from "zod";
import { MemvouchError } from "../../domain/errors.ts";

export interface Launch {
  /** A program and its arguments, or one string for the shell. */
  readonly command: string | readonly [string, ...string[]];
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly timeoutMilliseconds: number;
}

const Reply = z.object({ id: z.number(), result: z.unknown().optional(), error: z.string().nullish() });
type Reply = z.infer<typeof Reply>;

const KEPT_OUTPUT_CHARACTERS = 2000;
const GRACE_MILLISECONDS = 2000;

/** A child process that is sent one request a line, and answers each before it gets the next. */
export class JsonLinesPeer {
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #timeoutMilliseconds: number;
  /** Says how the process ended. */
  readonly #ended: Promise<string>;
  #end: string | undefined;
  #lastId = 0;
  #waiting: ((reply: Reply | string) => void) | undefined;
  /** The last of what it printed besides replies, to explain a failure with. */
  #output = "";

  constructor({ command, env, timeoutMilliseconds }: Launch) {
    this.#timeoutMilliseconds = timeoutMilliseconds;
    this.#child =
      typeof command === "string" ? spawn(command, { env, shell: true }) : spawn(command[0], command.slice(1), { env });
    this.#ended = new Promise((resolve) => {
      this.#child.once("error", (error) => resolve(`could not start (${error.message})`));
      this.#child.once("close", (code, signal) => resolve(`ended with ${signal ?? `exit code ${code}`}`));
    });
    void this.#ended.then((end) => {
      this.#end = end;
      this.#waiting?.(end);
    });
    // A broken pipe means that the process has ended, which is reported with its exit code.
    this.#child.stdin.on("error", () => {});
    this.#child.stderr.setEncoding("utf8").on("data", (text: string) => this.#keep(text));
    createInterface({ input: this.#child.stdout }).on("line", (line) => {
      const reply = replyIn(line);
      if (reply?.id === this.#lastId) this.#waiting?.(reply);
      else this.#keep(`${line}\n`);
    });
  }

  get isRunning(): boolean {
    return this.#end === undefined;
  }

  async call<T>(method: string, params: object, schema: z.ZodType<T>): Promise<T> {
    let timer: NodeJS.Timeout | undefined;
    const reply = await new Promise<Reply | string>((resolve) => {
      if (this.#end) return resolve(this.#end);
      this.#waiting = resolve;
      timer = setTimeout(() => {
        this.#end = `gave no reply in ${this.#timeoutMilliseconds / 1000} s (is its output flushed?)`;
        resolve(this.#end);
      }, this.#timeoutMilliseconds);
      this.#child.stdin.write(`${JSON.stringify({ id: ++this.#lastId, method, params })}\n`);
    }).finally(() => clearTimeout(timer));
    if (typeof reply === "string") throw this.#failure(method, reply);
    if (reply.error) throw this.#failure(method, `reported "${reply.error}"`);
    const result = schema.safeParse(reply.result);
    if (result.success) return result.data;
    throw this.#failure(method, `sent a result that docs/lab.md does not allow (${result.error.issues[0]?.message})`);
  }

  async close(): Promise<void> {
    this.#child.stdin.end();
    const timer = setTimeout(() => {
      this.#child.kill("SIGKILL");
      // A shell's own child may hold the pipes open.
      for (const pipe of [this.#child.stdout, this.#child.stderr]) pipe.destroy();
    }, GRACE_MILLISECONDS);
    await this.#ended;
    clearTimeout(timer);
  }

  #keep(text: string): void {
    this.#output = (this.#output + text).slice(-KEPT_OUTPUT_CHARACTERS);
  }

  #failure(method: string, what: string): MemvouchError {
    const output = this.#output.trim();
    const message = `On ${method}, the process ${what}.${output && ` It last printed:\n${output}`}`;
    return new MemvouchError("STORE_UNAVAILABLE", message);
  }
}

function replyIn(line: string): Reply | undefined {
  try {
    return Reply.parse(JSON.parse(line));
  } catch {
    return undefined;
  }
}
