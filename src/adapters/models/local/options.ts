import type { Notify } from "../../../domain/notice.ts";

export interface LocalModelOptions {
  /** "owner/name" or "owner/name@revision" on the Hugging Face hub, or a folder that holds the model's files. */
  readonly model?: string;
  /** Hears of the download's progress. */
  readonly notify?: Notify;
  /** How many cores a large job may use. The default is all of them, up to four. */
  readonly threads?: number;
}
