import { readFile } from "node:fs/promises";
import type { ModelFiles } from "../hub/model-files.ts";

export async function optionalSettings<Settings>(files: ModelFiles, file: string): Promise<Settings | undefined> {
  const path = await files.find(file);
  return path === undefined ? undefined : (JSON.parse((await readFile(path, "utf8")).trimStart()) as Settings);
}

export async function requiredSettings<Settings>(files: ModelFiles, file: string): Promise<Settings> {
  const settings = await optionalSettings<Settings>(files, file);
  if (!settings) throw files.lacking(file);
  return settings;
}
