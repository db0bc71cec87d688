import { ERROR_CODES, type ErrorCode, MemvouchError, messageOf } from "../domain/errors.ts";

export interface ClientOptions {
  /** The server, such as http://127.0.0.1:4747. */
  readonly url: string;
  readonly key: string;
  /** For each try of a call. Two minutes by default. */
  readonly timeoutMs?: number;
  readonly fetch?: typeof fetch;
}

const TRIES = 3;
const LONGEST_WAIT_MS = 5000;

/** Speaks to a server, and throws what the library would have thrown. */
export class Transport {
  readonly #options: ClientOptions;
  readonly #root: string;

  constructor(options: ClientOptions) {
    if (!/^https?:\/\//.test(options.url) || !URL.canParse(options.url) || !/^[!-~]+$/.test(options.key ?? "")) {
      throw new MemvouchError(
        "INVALID_INPUT",
        "Give the server's http:// or https:// url, and a key from `memvouch keys create`.",
      );
    }
    this.#options = options;
    this.#root = `${options.url.replace(/\/+$/, "")}/api/v1`;
  }

  /** Tries again when the server is busy or out of reach. The idempotency key makes that safe for writes. */
  async call<Output>(operation: string, input: object): Promise<Output> {
    const headers = { "content-type": "application/json", "idempotency-key": crypto.randomUUID() };
    const body = JSON.stringify(input);
    const timeoutMs = this.#options.timeoutMs ?? 120_000;
    /** Set once a reply is lost. That try may still be running, and a caller who gave up on it would write twice. */
    let patientUntil = 0;
    for (let tries = 1; ; tries++) {
      try {
        const signal = AbortSignal.timeout(timeoutMs);
        const response = await this.send(operation.replace(".", "/"), { method: "POST", headers, body, signal });
        return (await response.json().catch(unreachable)) as Output;
      } catch (error) {
        const { code, cause } = error as MemvouchError;
        if (code === "STORE_UNAVAILABLE") patientUntil ||= Date.now() + timeoutMs;
        const wait =
          cause instanceof Response
            ? Number(cause.headers.get("retry-after") ?? 0) * 1000
            : 100 * 2 ** Math.min(tries, TRIES);
        const hasTriesLeft = tries < TRIES || (code === "BUSY" && Date.now() < patientUntil);
        if (!hasTriesLeft || !["BUSY", "STORE_UNAVAILABLE", "CLOSED"].includes(code) || wait > LONGEST_WAIT_MS)
          throw error;
        await new Promise((resume) => setTimeout(resume, wait));
      }
    }
  }

  async send(path: string, init: RequestInit & { headers?: Record<string, string> } = {}): Promise<Response> {
    const { key, fetch: send = fetch } = this.#options;
    const headers = { ...init.headers, authorization: `Bearer ${key}` };
    const response = await send(`${this.#root}/${path}`, { ...init, headers }).catch(unreachable);
    if (response.ok) return response;
    const { code, detail } = (await response.json().catch(() => ({}))) as { code?: ErrorCode; detail?: string };
    if (code && ERROR_CODES.includes(code)) throw new MemvouchError(code, detail ?? code, { cause: response });
    return unreachable(new Error(`it answered ${response.status}, and not as memvouch does`));
  }
}

function unreachable(cause: unknown): never {
  if ((cause as Error).name === "TimeoutError") {
    throw new MemvouchError("TIMED_OUT", "The server did not answer in time. Raise timeoutMs, or send less at once.", {
      cause,
    });
  }
  const reason = messageOf((cause as Error).cause ?? cause);
  throw new MemvouchError(
    "STORE_UNAVAILABLE",
    `Cannot reach the server: ${reason}. Check the url, and that it is running.`,
    { cause },
  );
}
