import type { MemoryOptions } from "../../src/index.ts";
import { openScope } from "../support/memory.ts";

/** A scope that was told each text in a conversation of its own, a day apart. */
export async function knowing(texts: readonly string[], options: MemoryOptions = {}) {
  const scope = await openScope({ url: ":memory:", ...options });
  const at = (day: number) => new Date(Date.UTC(2026, 0, 1 + day)).toISOString();
  await scope.remember(texts.map((content, day) => ({ role: "user", content, at: at(day), session: `s${day}` })));
  return scope;
}

/** The influence of the item that holds each word. */
export function influences({ items }: { items: readonly { text: string; influence: string }[] }, ...words: string[]) {
  return words.map((word) => items.find(({ text }) => text.includes(word))?.influence ?? "ignore");
}
