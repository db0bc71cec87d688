import type { Dispatcher } from "undici";
import { messageOf } from "../../domain/errors.ts";
import { type ProxySettings, proxySettings } from "./environment.ts";

export interface HttpCall {
  readonly method?: "POST" | "HEAD";
  readonly headers: Readonly<Record<string, string>>;
  readonly body?: string;
  readonly redirect?: "manual";
  readonly signal: AbortSignal;
}

const agents = new Map<string, Dispatcher>();

/** `fetch`, through the machine's proxy if it has one. Node's own ignores the proxy variables. */
export async function send(url: URL, call: HttpCall): Promise<Response> {
  const proxy = proxySettings();
  if (!proxy || isLoopback(url)) return fetch(url, call);
  const undici = await import("undici");
  return (await undici.fetch(url, { ...call, dispatcher: agentFor(proxy, undici.EnvHttpProxyAgent) })) as Response;
}

/** The useful part of a network error: `fetch` itself only ever says "fetch failed". */
export function reasonOf(error: unknown): string {
  if (error instanceof AggregateError) return reasonOf(error.errors[0]);
  return error instanceof TypeError && error.cause ? reasonOf(error.cause) : messageOf(error);
}

function agentFor(proxy: ProxySettings, Agent: new (settings: ProxySettings) => Dispatcher): Dispatcher {
  const key = JSON.stringify(proxy);
  const agent = agents.get(key) ?? new Agent(proxy);
  agents.set(key, agent);
  return agent;
}

function isLoopback({ hostname }: URL): boolean {
  return hostname === "localhost" || hostname === "[::1]" || /^127(\.\d+){3}$/.test(hostname);
}
