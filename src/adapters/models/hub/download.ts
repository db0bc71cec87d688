import type { Notify } from "../../../domain/notice.ts";
import type { HubSettings } from "../environment.ts";
import { send } from "../network.ts";
import { isChecksum } from "./checksum.ts";

export interface Download {
  readonly commit?: string;
  readonly checksum?: string;
  /** Absent if the model has no such file. */
  readonly bytes?: AsyncIterable<Uint8Array>;
}

export interface HubRequest {
  readonly repository: string;
  readonly revision: string;
  readonly file: string;
  /** How long the hub may stay silent. */
  readonly patienceMs: number;
  readonly method?: "HEAD";
}

const MAX_REDIRECTS = 5;
const PROGRESS_STEP_BYTES = 1 << 20;

/** Asks the hub for one file. Redirects are followed here, since the commit and checksum come with the first reply. */
export async function download(wanted: HubRequest, hub: HubSettings, notify?: Notify): Promise<Download> {
  const { repository, revision, file, patienceMs, method } = wanted;
  // fetch would refuse both too, in an error that quotes the secret.
  if (/^[^/]*\/\/[^/]*@/.test(hub.endpoint))
    throw new Error("HF_ENDPOINT holds a user name or password, so set HF_TOKEN instead");
  if (!/^[ -~]*$/.test(hub.token?.trim() ?? ""))
    throw new Error("HF_TOKEN holds a line break or a non-ASCII character");
  const abort = new AbortController();
  const silence = setTimeout(() => abort.abort(new Error(`no answer in ${patienceMs / 1000} s`)), patienceMs).unref();
  let url = new URL(`${hub.endpoint}/${repository}/resolve/${encodeURIComponent(revision)}/${file}`);
  const home = url.origin;
  let commit: string | undefined;
  let checksum: string | undefined;
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const authorization = hub.token && url.origin === home ? { authorization: `Bearer ${hub.token}` } : undefined;
    const headers = { "accept-encoding": "identity", ...authorization };
    const response = await send(url, { method, headers, redirect: "manual", signal: abort.signal });
    silence.refresh();
    commit ??= checksumIn(response, "x-repo-commit");
    checksum ??= checksumIn(response, "x-linked-etag");
    if (response.ok) {
      // A CDN's ETag may look like a checksum without being one, so only the hub's own is used.
      if (url.origin === home) checksum ??= checksumIn(response, "etag");
      return { commit, checksum, bytes: read(response, `Downloading ${repository}`, silence, notify) };
    }
    await response.body?.cancel();
    if (response.status === 404) return { commit };
    const location = response.headers.get("location");
    if (!location) throw new Error(refusal(response.status));
    url = new URL(location, url);
  }
  throw new Error("too many redirects");
}

async function* read(
  reply: Response,
  task: string,
  silence: NodeJS.Timeout,
  notify?: Notify,
): AsyncIterable<Uint8Array> {
  if (reply.headers.get("content-type")?.startsWith("text/html"))
    throw new Error("a web page came instead of the file");
  const total = Number(reply.headers.get("content-length")) || undefined;
  let done = 0;
  let reported = 0;
  for await (const chunk of reply.body ?? []) {
    yield chunk;
    silence.refresh();
    done += chunk.length;
    if (done - reported < PROGRESS_STEP_BYTES) continue;
    reported = done;
    notify?.({ type: "progress", task, unit: "bytes", done, total });
  }
  clearTimeout(silence);
  if (reported > 0 && reported !== total) notify?.({ type: "progress", task, unit: "bytes", done, total: done });
}

function checksumIn(response: Response, header: string): string | undefined {
  const tag = (response.headers.get(header) ?? "").replace(/^W\/|"/g, "");
  return isChecksum(tag) ? tag : undefined;
}

function refusal(status: number): string {
  const hint = status === 401 || status === 403 ? " (the name is wrong, or the model needs HF_TOKEN)" : "";
  return `HTTP ${status}${hint}`;
}
