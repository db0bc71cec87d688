import { MemvouchError } from "../../../domain/errors.ts";

const DETAIL_CHARACTERS = 300;
/** llama.cpp and Ollama answer 500 to an input that is too long, where others answer 400 or 413. */
const TOO_LONG = /too (large|long)|(context|input) (length|size)/i;

interface ErrorBody {
  readonly error?: string | { readonly message?: unknown; readonly code?: unknown };
  readonly choices?: readonly ErrorBody[];
}

/** A call to a hosted model that failed. `status` is absent if no reply came. */
export class Refusal extends MemvouchError {
  readonly status?: number;
  readonly detail: string;
  readonly retryAfterMs?: number;

  constructor(service: string, detail: string, status?: number, headers?: Headers) {
    const said = detail
      .slice(0, DETAIL_CHARACTERS)
      .replace(/[\p{Cc}\s]+/gu, " ")
      .trim()
      .replace(/\.$/, "");
    const problem = status === undefined ? "could not be reached" : `answered HTTP ${status}`;
    const meant = status === 500 && TOO_LONG.test(detail) ? 413 : status;
    super(
      isPassing(meant) ? "MODEL_UNAVAILABLE" : "MODEL_FAILED",
      `${service} ${problem}${said && `: ${said}`}. ${remedyFor(meant)}`,
    );
    this.status = meant;
    this.detail = detail;
    this.retryAfterMs = headers && retryAfter(headers);
  }
}

/** The error in a reply's body. OpenRouter sends one inside a 200 once a model has begun, with the status as its code. */
export function faultIn(body: unknown): { readonly detail: string; readonly status: number } | undefined {
  const reply = (typeof body === "string" ? parseJson(body) : body) as ErrorBody | undefined;
  const error = reply?.error || reply?.choices?.[0]?.error;
  const { message, code } = typeof error === "string" ? { message: error, code: undefined } : (error ?? {});
  if (!message || typeof message !== "string") return undefined;
  return { detail: message, status: /^[45]\d\d$/.test(String(code)) ? Number(code) : 502 };
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Whether the service objected to what the request held, so that a plainer or smaller one may succeed. */
export function isObjection(error: unknown): error is Refusal {
  return error instanceof Refusal && [400, 413, 422].includes(error.status ?? 0);
}

function isPassing(status?: number): boolean {
  return status === undefined || (status >= 500 && status !== 501) || [408, 409, 429].includes(status);
}

function remedyFor(status?: number): string {
  if (status === undefined) return "Check the URL, and that the server is running.";
  if (status === 401 || status === 403) return "Check the API key.";
  if (status === 402) return "Add credit to the account.";
  if (status === 404) return "Check the model's name and the URL, which usually ends in /v1.";
  if (status === 429) return "Try again later, or raise the account's limits.";
  return isPassing(status) ? "Try again later." : "Check that the model suits this task.";
}

/** Retry-After holds seconds or a date. OpenAI and Azure add a finer header. */
function retryAfter(headers: Headers): number | undefined {
  const standard = headers.get("retry-after") || "none";
  const readings = [
    Number(headers.get("retry-after-ms") || "none"),
    Number(standard) * 1000,
    Date.parse(standard) - Date.now(),
  ];
  return readings.find(Number.isFinite);
}
