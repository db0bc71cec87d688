import { availableParallelism } from "node:os";
import type { Notify } from "../../../domain/notice.ts";
import { wholeNumber } from "../whole-number.ts";

export interface LocalModelOptions {
  /** "owner/name" or "owner/name@revision" on the Hugging Face hub, or a folder that holds the model's files. */
  readonly model?: string;
  /** Called with the download's progress. */
  readonly notify?: Notify;
  /** How many cores a large job may use. The default is all of them, up to four. */
  readonly threads?: number;
}

const DEFAULT_MAX_THREADS = 4;

export function threadsOf({ threads = DEFAULT_MAX_THREADS }: LocalModelOptions): number {
  return Math.min(wholeNumber("threads", threads), availableParallelism());
}
