import type { Candidate } from "../domain/memory.ts";

/** What is embedded for a unit. Questions name the speaker whom the text calls "I", so the name goes in front. */
export function embeddingText({ evidence, text }: Candidate): string {
  return evidence.name ? `${evidence.name}: ${text}` : text;
}
