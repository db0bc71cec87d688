import { posix } from "node:path";

const READABLE = /\.(?:json|jsonl|ndjson|[ct]sv|txt|text|md|mdx|markdown|rst|x?html?|pdf|zip|db)(?:\.gz)?$/i;
const CONVERSATIONS = /^conversations(?:-\d+)?\.json$/;
/** What ChatGPT and Claude put beside the conversations: a second copy as a web page, account data and uploads. */
const EXPORT_EXTRAS =
  /^(?:chat\.html|file[-_].+|(?:users?|user_settings|projects|memories|message_feedback|model_comparisons|shared_conversations|export_manifest)\.json)$/;

/** Hidden files, and what tools leave behind. These are not even reported. */
export function isClutter(name: string): boolean {
  return /^(?:\.|~\$|(?:node_modules|__MACOSX|Thumbs\.db|desktop\.ini)$)/.test(name);
}

/** Given all the paths in a folder or zip, says why one of them is not to be read. */
export function whyLeftOut(paths: readonly string[]): (path: string) => string | undefined {
  const exportFolders = new Set(paths.filter((path) => CONVERSATIONS.test(posix.basename(path))).map(posix.dirname));
  return (path) => {
    const [folder, name] = [posix.dirname(path), posix.basename(path)];
    if (exportFolders.has(folder) && EXPORT_EXTRAS.test(name)) return "part of the export, but not a conversation";
    if (posix.basename(folder) === "tool-results") return "tool output that Claude Code saved beside a transcript";
    return READABLE.test(name) ? undefined : "not a type of file that is taken from a folder or zip";
  };
}
