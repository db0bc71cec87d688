import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Notify } from "../../../domain/notice.ts";
import { FolderFiles } from "../hub/folder-files.ts";
import { HubFiles } from "../hub/hub-files.ts";
import type { ModelFiles } from "../hub/model-files.ts";

const HUB_NAME = /^(\w[\w.-]*\/\w[\w.-]*)(?:@(\w[\w.-]*))?$/;

/** Reads `model` as "owner/name", "owner/name@revision" or a folder. A folder of that name wins. */
export function locate(model: string, notify?: Notify): ModelFiles {
  const [, repository, revision] = HUB_NAME.exec(model) ?? [];
  if (!repository || existsSync(join(model, "config.json"))) return new FolderFiles(model);
  return new HubFiles(repository, revision, notify);
}
