import { existsSync } from "node:fs";
import { copyFile, readFile, realpath, rm, symlink, writeFile } from "node:fs/promises";
import { basename, dirname, join, relative } from "node:path";
import { MemvouchError } from "../../../domain/errors.ts";
import type { Notify } from "../../../domain/notice.ts";
import { type HubSettings, hubSettings } from "../environment.ts";
import { reasonOf } from "../network.ts";
import { writeAtomically } from "./atomic-write.ts";
import { fileMatchesChecksum, isChecksum } from "./checksum.ts";
import { download } from "./download.ts";
import type { ModelFiles } from "./model-files.ts";

/** Timeouts: short until the hub first answers, since it may be unreachable, and long after that. */
const PATIENCE_MS = { stranger: 4000, known: 30_000 } as const;

/** A model on the hub, kept in the cache layout that Hugging Face's own clients use. */
export class HubFiles implements ModelFiles {
  readonly id: string;
  private readonly repository: string;
  private readonly revision: string;
  private readonly notify?: Notify;
  private readonly hub: HubSettings = hubSettings();
  private readonly root: string;
  private readonly served = new Map<string, { readonly commit: string; readonly file: string }>();
  private commit?: string;
  private patienceMs: number = PATIENCE_MS.stranger;

  constructor(repository: string, revision = "main", notify?: Notify) {
    this.id =
      revision === "main" ? repository : `${repository}@${isChecksum(revision) ? revision.slice(0, 7) : revision}`;
    this.repository = repository;
    this.revision = revision;
    this.notify = notify;
    this.root = join(this.hub.cache, `models--${repository.replace("/", "--")}`);
  }

  async find(file: string): Promise<string | undefined> {
    const commit = await this.knownCommit();
    this.commit = commit;
    if (commit && existsSync(this.snapshot(commit, file))) return this.serve(commit, file);
    if (commit && existsSync(this.absenceMark(commit, file))) return undefined;
    if (this.hub.offline) return undefined;
    try {
      return await this.fetch(file, commit);
    } catch (cause) {
      const source = `${this.repository} from ${URL.canParse(this.hub.endpoint) ? new URL(this.hub.endpoint).host : "HF_ENDPOINT"}`;
      // Only a disk error has `syscall`, since fetch wraps network errors.
      const remedy = (cause as NodeJS.ErrnoException).syscall
        ? "Set HF_HOME (or HF_HUB_CACHE, if that is set) to a writable folder with room for the model."
        : "Check the connection, set HF_ENDPOINT to a mirror, or name a folder that holds the model.";
      throw new MemvouchError("MODEL_UNAVAILABLE", `Could not download ${source}: ${reasonOf(cause)}. ${remedy}`, {
        cause,
      });
    }
  }

  lacking(file: string): Error {
    // The model cannot do without it, so the hub is asked again next time. A mirror may have failed only once.
    if (this.commit) void rm(this.absenceMark(this.commit, file), { force: true }).catch(() => {});
    const problem = this.hub.offline
      ? `${this.repository} is not in ${this.hub.cache} (no ${file}) and HF_HUB_OFFLINE is set. Unset it for one run`
      : `The hub has no ${file} for ${this.id}. Check the model's name`;
    return new MemvouchError("MODEL_UNAVAILABLE", `${problem}, or name a folder that holds the model.`);
  }

  async discardDamaged(): Promise<boolean> {
    let found = false;
    for (const [path, { commit, file }] of this.served) {
      const blob = await realpath(path).catch(() => path);
      const checksum = isChecksum(basename(blob)) ? basename(blob) : await this.checksumOnHub(commit, file);
      if (!checksum || (await fileMatchesChecksum(blob, checksum))) continue;
      await Promise.all([rm(blob, { force: true }), rm(path, { force: true })]);
      found = true;
    }
    this.served.clear();
    return found;
  }

  /** Asks the hub for a checksum. A cached file that is a copy and not a link, as on Windows, has none in its name. */
  private async checksumOnHub(revision: string, file: string): Promise<string | undefined> {
    if (this.hub.offline) return undefined;
    const wanted = {
      repository: this.repository,
      revision,
      file,
      patienceMs: this.patienceMs,
      method: "HEAD",
    } as const;
    return (await download(wanted, this.hub).catch(() => undefined))?.checksum;
  }

  private async fetch(file: string, knownCommit?: string): Promise<string | undefined> {
    const wanted = {
      repository: this.repository,
      revision: knownCommit ?? this.revision,
      file,
      patienceMs: this.patienceMs,
    };
    const reply = await download(wanted, this.hub, this.notify);
    this.patienceMs = PATIENCE_MS.known;
    const commit = knownCommit ?? reply.commit ?? this.revision;
    if (!reply.bytes) {
      // A 404 is recorded only once another file of the model has arrived, since a mirror may lack the whole model.
      // A read-only cache cannot record it, and the hub is then asked again at each start.
      if (existsSync(this.snapshot(commit, ""))) await writeText(this.absenceMark(commit, file), "").catch(() => {});
      return undefined;
    }
    const path = this.snapshot(commit, file);
    await this.store(path, reply.bytes, reply.checksum);
    if (!knownCommit) await writeText(this.reference(), commit);
    return this.serve(commit, file);
  }

  private async store(path: string, bytes: AsyncIterable<Uint8Array>, checksum?: string): Promise<void> {
    if (!checksum) return writeAtomically(path, (draft) => writeFile(draft, bytes));
    const blob = join(this.root, "blobs", checksum);
    await writeAtomically(blob, async (draft) => {
      await writeFile(draft, bytes);
      if (!(await fileMatchesChecksum(draft, checksum))) throw new Error("the file arrived damaged");
    });
    // Windows allows symbolic links only with privileges.
    await writeAtomically(path, (draft) =>
      symlink(relative(dirname(path), blob), draft).catch(() => copyFile(blob, draft)),
    );
  }

  private async knownCommit(): Promise<string | undefined> {
    if (isChecksum(this.revision)) return this.revision;
    return (await readFile(this.reference(), "utf8").catch(() => "")).trim() || undefined;
  }

  private serve(commit: string, file: string): string {
    const path = this.snapshot(commit, file);
    this.served.set(path, { commit, file });
    return path;
  }

  private reference(): string {
    return join(this.root, "refs", this.revision);
  }

  private snapshot(commit: string, file: string): string {
    return join(this.root, "snapshots", commit, file);
  }

  private absenceMark(commit: string, file: string): string {
    return join(this.root, ".no_exist", commit, file);
  }
}

function writeText(path: string, text: string): Promise<void> {
  return writeAtomically(path, (draft) => writeFile(draft, text));
}
