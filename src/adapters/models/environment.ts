import { homedir } from "node:os";
import { join } from "node:path";

export interface HubSettings {
  readonly endpoint: string;
  readonly token?: string;
  readonly offline: boolean;
  /** Holds downloads, shared with Hugging Face's own clients. */
  readonly cache: string;
  /** Holds what memvouch derives from them. */
  readonly assets: string;
}

export interface ProxySettings {
  readonly httpProxy: string;
  readonly httpsProxy: string;
  readonly noProxy: string;
}

// The only library code that reads the environment: these variables describe the machine, not memvouch.

export function hubSettings(): HubSettings {
  const home = pathIn("HF_HOME") ?? join(pathIn("XDG_CACHE_HOME") ?? join(homedir(), ".cache"), "huggingface");
  return {
    endpoint: (variable("HF_ENDPOINT") ?? "https://huggingface.co").replace(/\/$/, ""),
    token: variable("HF_TOKEN"),
    offline: /^(1|on|yes|true)$/i.test(variable("HF_HUB_OFFLINE") ?? ""),
    cache: pathIn("HF_HUB_CACHE") ?? join(home, "hub"),
    assets: join(pathIn("HF_ASSETS_CACHE") ?? join(home, "assets"), "memvouch"),
  };
}

export function proxySettings(): ProxySettings | undefined {
  const httpProxy = variable("http_proxy") ?? variable("HTTP_PROXY") ?? "";
  const httpsProxy = variable("https_proxy") ?? variable("HTTPS_PROXY") ?? "";
  const noProxy = variable("no_proxy") ?? variable("NO_PROXY") ?? "";
  return httpProxy || httpsProxy ? { httpProxy, httpsProxy, noProxy } : undefined;
}

function variable(name: string): string | undefined {
  return process.env[name]?.trim() || undefined;
}

/** A `~` arrives unexpanded from .env files and service definitions. */
function pathIn(name: string): string | undefined {
  return variable(name)?.replace(/^~(?=$|[/\\])/, homedir);
}
