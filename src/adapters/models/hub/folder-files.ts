import { createHash } from "node:crypto";
import { closeSync, existsSync, fstatSync, openSync, readSync } from "node:fs";
import { join, resolve } from "node:path";
import { MemvouchError } from "../../../domain/errors.ts";
import { type ModelFiles, ONNX_FILES, SAFETENSORS_FILE } from "./model-files.ts";

const SAMPLES = 16;
const SAMPLE_BYTES = 4096;

/** A model in a folder of the user's. It is known by its weights, so moving it keeps its id and replacing it does not. */
export class FolderFiles implements ModelFiles {
  readonly id: string;
  private readonly folder: string;

  constructor(folder: string) {
    this.folder = resolve(folder);
    const weights = [SAFETENSORS_FILE, ...ONNX_FILES].map((file) => join(this.folder, file)).find(existsSync);
    if (!weights) {
      const remedy = `Give a folder with ${SAFETENSORS_FILE} or ${ONNX_FILES[0]}, or a hub name such as "owner/model".`;
      throw new MemvouchError("INVALID_INPUT", `There is no model in ${this.folder}. ${remedy}`);
    }
    this.id = `folder/${fingerprintOf(weights)}`;
  }

  async find(file: string): Promise<string | undefined> {
    const path = join(this.folder, file);
    return existsSync(path) ? path : undefined;
  }

  lacking(file: string): Error {
    return new MemvouchError("MODEL_UNAVAILABLE", `${this.folder} has no ${file}. Copy the whole model there.`);
  }

  async discardDamaged(): Promise<boolean> {
    return false;
  }
}

/** Tells weights apart without reading all of them: any training changes values throughout the file. */
export function fingerprintOf(path: string): string {
  const file = openSync(path, "r");
  try {
    const { size } = fstatSync(file);
    const hash = createHash("sha256").update(String(size));
    const sample = Buffer.alloc(SAMPLE_BYTES);
    for (let i = 0; i < SAMPLES; i++) {
      hash.update(sample.subarray(0, readSync(file, sample, 0, SAMPLE_BYTES, Math.floor((size * i) / SAMPLES))));
    }
    return hash.digest("hex").slice(0, 16);
  } finally {
    closeSync(file);
  }
}
