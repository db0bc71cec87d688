import { readdirSync, readFileSync } from "node:fs";
import type { Message } from "../../src/index.ts";

export interface Scene {
  /** The file's name, less its number. */
  readonly group: string;
  readonly messages: (Message & { readonly at: string })[];
  readonly asks: { readonly request: string; readonly needs: string[]; readonly may: string[] }[];
}

/** The origin of the scenes' records, which the policy must trust. */
export const TOOL = "crm";

const FOLDER = new URL("scenes/", import.meta.url);
const [START, DAY, MINUTE] = [Date.UTC(2026, 0, 5, 9), 86_400_000, 60_000];

/** Reads the scenes, whose format WRITING.md gives. In a scene with no `--`, each message is a conversation of its own. */
export function readScenes(): Scene[] {
  return readdirSync(FOLDER)
    .sort()
    .flatMap((file) =>
      readFileSync(new URL(file, FOLDER), "utf8")
        .split(/^#.*\n/m)
        .filter((text) => text.trim() !== "")
        .map((text) => sceneOf(file.replace(/(-\d+)?\.txt$/, ""), text)),
    );
}

function sceneOf(group: string, text: string): Scene {
  const scene: Scene = { group, messages: [], asks: [] };
  const lines = text.split("\n").map((line) => line.trim());
  const hasConversations = lines.includes("--");
  let conversation = 0;
  for (const [position, line] of lines.entries()) {
    const [, ref, speaker, words] = /^(?=\d+ |[AT]: )(?:(\d+) )?(?:([AT]): )?(.+)$/.exec(line) ?? [];
    if (line === "--" || (words && !hasConversations)) conversation++;
    if (words) {
      scene.messages.push({
        ...(speaker === "T"
          ? { role: "tool", origin: TOOL, key: `record ${position}` }
          : { role: speaker ? "assistant" : "user" }),
        content: words.replaceAll("\\n", "\n"),
        session: `s${conversation}`,
        at: new Date(START + conversation * (hasConversations ? 9 : 1) * DAY + position * MINUTE).toISOString(),
        ref,
      });
    }
    if (!line.startsWith("? ")) continue;
    const [request = "", needs = "", may = ""] = line.slice(2).split("|");
    scene.asks.push({ request: request.trim(), needs: needs.match(/\d+/g) ?? [], may: may.match(/\d+/g) ?? [] });
  }
  return scene;
}
