import { posix } from "node:path";
import { RULE_FILE } from "../documents/rules.ts";
import { slackExportsIn } from "../messengers/slack.ts";

const READABLE = /\.(?:json|jsonl|ndjson|[ct]sv|txt|text|md|mdx|markdown|rst|x?html?|pdf|zip|db)(?:\.gz)?$/i;
const CONVERSATIONS = /^conversations(?:-\d+)?\.json$/;
/** What ChatGPT and Claude put beside the conversations: a second copy as a web page, account data and uploads. */
const EXPORT_EXTRAS =
  /^(?:chat\.html|file[-_].+|(?:users?|user_settings|projects|memories|message_feedback|model_comparisons|shared_conversations|export_manifest)\.json)$/;

/** Hidden files, and what tools leave behind. These are not even reported. */
export function isClutter(name: string): boolean {
  return /^(?:\.|~\$|(?:node_modules|__MACOSX|Thumbs\.db|desktop\.ini)$)/.test(name);
}

/** A test for origins that a folder or zip no longer has. A hidden file never counts, since it was imported by name. */
export function isGoneFrom(folder: string, origins: readonly string[]): (origin: string) => boolean {
  const slashed = (path: string): string => path.replaceAll("\\", "/");
  const [root, present] = [slashed(folder).replace(/\/?$/, "/"), new Set(origins.map(slashed))];
  return (origin) => {
    if (!slashed(origin).startsWith(root)) return false;
    const steps = slashed(origin).slice(root.length).split("/");
    // A file inside a zip or an unreadable folder counts as present while that zip or folder is.
    return !steps.some((step, at) => isClutter(step) || present.has(root + steps.slice(0, at + 1).join("/")));
  };
}

/** Given all the paths in a folder or zip, says why one of them is not to be read. */
export function whyLeftOut(paths: readonly string[], asRules = false): (path: string) => string | undefined {
  const exportFolders = new Set(paths.filter((path) => CONVERSATIONS.test(posix.basename(path))).map(posix.dirname));
  const slackFolders = new Set(paths.map(slackExportsIn(paths)));
  return (path) => {
    if (asRules) return RULE_FILE.test(path) ? undefined : "not a CLAUDE.md or AGENTS.md";
    const [folder, name] = [posix.dirname(path), posix.basename(path)];
    const isExtra = exportFolders.has(folder)
      ? EXPORT_EXTRAS.test(name)
      : slackFolders.has(folder) && name.endsWith(".json");
    if (isExtra) return "part of the export, but not a conversation";
    if (posix.basename(folder) === "tool-results") return "tool output that Claude Code saved beside a transcript";
    return READABLE.test(name) ? undefined : "not a type of file that is taken from a folder or zip";
  };
}
