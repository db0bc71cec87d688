import { MemvouchError } from "../../../domain/errors.ts";
import { reasonOf, send } from "../network.ts";
import { wholeNumber } from "../whole-number.ts";
import { faultIn, Refusal } from "./refusal.ts";

export interface EndpointOptions {
  /** The base of an OpenAI-compatible API, such as "http://localhost:11434/v1". */
  readonly url: string;
  readonly model: string;
  /** Sent as a bearer token, and never shown in an error or an id. */
  readonly key?: string;
  /** How long one request may take. */
  readonly timeoutMs?: number;
  /** For a language model: sent as `reasoning_effort`, such as "none" or "low". */
  readonly reasoningEffort?: string;
}

const REPLY_BYTES = 64 << 20;

/** One route of an OpenAI-compatible API. */
export class Endpoint {
  readonly id: string;
  readonly url: URL;
  readonly model: string;
  /** Names it in errors. */
  readonly service: string;
  readonly timeoutMs: number;
  /** A `#` field, so that logging the object does not show the key. */
  readonly #key: string;

  constructor(options: EndpointOptions, route: "embeddings" | "chat/completions", defaultTimeoutMs: number) {
    this.url = routeOf(options.url, route);
    this.model = options.model?.trim();
    this.#key = options.key?.trim() ?? "";
    if (!this.model) throw invalid("The endpoint has no model. Give the name by which the server knows it.");
    if (!/^[ -~]*$/.test(this.#key))
      throw invalid("The API key holds a line break or a non-ASCII character. Copy it again.");
    this.id = `endpoint/${this.model}`;
    this.service = `${this.model} at ${this.url.origin}${this.url.pathname}`;
    this.timeoutMs = wholeNumber("timeoutMs", options.timeoutMs ?? defaultTimeoutMs);
  }

  malformed(problem: string): MemvouchError {
    return new MemvouchError(
      "MODEL_FAILED",
      `${this.service} ${problem}. Check that the URL is an OpenAI-compatible API.`,
    );
  }

  /** Makes one attempt, and returns the body of a successful reply. */
  async send(body: string, signal: AbortSignal): Promise<string> {
    const headers = { "content-type": "application/json", ...(this.#key && { authorization: `Bearer ${this.#key}` }) };
    try {
      const response = await send(this.url, { method: "POST", headers, body, signal });
      const text = await this.textOf(response);
      const fault = faultIn(text);
      if (response.ok && !fault) return text;
      const status = response.ok ? fault?.status : response.status;
      throw new Refusal(this.service, this.redact(fault?.detail ?? text), status, response.headers);
    } catch (error) {
      throw error instanceof MemvouchError ? error : new Refusal(this.service, this.redact(reasonOf(error)));
    }
  }

  private async textOf(response: Response): Promise<string> {
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of response.body ?? []) {
      size += chunk.length;
      if (size > REPLY_BYTES) throw this.malformed(`sent more than ${REPLY_BYTES >> 20} MB`);
      chunks.push(chunk);
    }
    return new TextDecoder().decode(Buffer.concat(chunks));
  }

  private redact(text: string): string {
    return this.#key ? text.replaceAll(this.#key, "[key]") : text;
  }
}

/** Takes the base URL, or the whole URL of either route, and keeps any query. */
function routeOf(base: string, route: string): URL {
  const url = URL.canParse(base) ? new URL(base) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw invalid("The endpoint's URL must start with http:// or https://, as in http://localhost:11434/v1.");
  }
  if (url.username || url.password)
    throw invalid("The endpoint's URL holds a user name or password. Give a key instead.");
  url.pathname = `${url.pathname.replace(/(\/embeddings|\/chat\/completions)?\/?$/, "")}/${route}`;
  return url;
}

function invalid(message: string): MemvouchError {
  return new MemvouchError("INVALID_INPUT", message);
}
