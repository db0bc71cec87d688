import type { Role } from "../../domain/message.ts";
import type { RawTurn } from "./turn.ts";

const WORDS: readonly (readonly [Role, string])[] = [
  ["user", "user human me you customer client prompter usuario usuário utilisateur benutzer nutzer 用户 ユーザー"],
  // In other people's files an "agent" is whoever answers, not a model that writes its own memory.
  ["assistant", "assistant ai aiassistant bot chatbot agent support model llm gpt chatgpt claude gemini bard copilot"],
  ["assistant", "asistente assistente assistent 助手 アシスタント"],
  ["tool", "tool function observation toolresult tooloutput toolresponse functionresponse ipython"],
  ["system", "system developer"],
  ["document", "document"],
];

const ROLES_BY_WORD = new Map(WORDS.flatMap(([role, words]) => words.split(" ").map((word) => [word, role] as const)));

/** The role that a label such as "Human", "GPT-4o" or "AIMessage" stands for. A person's name has none. */
export function roleNamed(label: string): Role | undefined {
  const word = label
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s_.:-]|message(?:chunk)?$|said$/g, "");
  return ROLES_BY_WORD.get(word) ?? (/^(?:gpt|chatgpt|claude|gemini|llama)\d/.test(word) ? "assistant" : undefined);
}

export function goesBy({ name, aliases = [] }: Pick<RawTurn, "name" | "aliases">, wanted: string | undefined): boolean {
  return name !== undefined && wanted !== undefined && [name, ...aliases].some((one) => isSameName(one, wanted));
}

export function isSameName(one: string, other: string): boolean {
  return one.normalize("NFKC").trim().toLowerCase() === other.normalize("NFKC").trim().toLowerCase();
}

/** Claude and Ai are also names that people have. Such a label is a person's when the caller names it as the user. */
export function isPersonCalled(label: string, user: string | undefined): boolean {
  return roleNamed(label) !== "user" && user !== undefined && isSameName(label, user);
}
