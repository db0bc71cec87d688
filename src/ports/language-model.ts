export interface Prompt {
  readonly system: string;
  readonly user: string;
  /** A JSON Schema for the reply. A model may ignore it, so callers validate what comes back. */
  readonly schema?: Readonly<Record<string, unknown>>;
  readonly maxOutputTokens: number;
  readonly signal?: AbortSignal;
}

export interface Completion {
  readonly text: string;
  readonly inputTokens: number;
  readonly outputTokens: number;
  /** Whether the reply was cut off at `maxOutputTokens`. */
  readonly truncated: boolean;
}

export interface LanguageModel {
  readonly id: string;
  complete(prompt: Prompt): Promise<Completion>;
}
