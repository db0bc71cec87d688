// Plays Claude Code's part over three sessions in two repositories, all in a temporary folder.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const main = fileURLToPath(new URL("../../dist/surfaces/cli/main.js", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "memvouch-"));

function session(id: string, repository: string): (event: string, fields: object) => string {
  const cwd = join(folder, repository);
  execFileSync("git", ["init", "--quiet", cwd]);
  return (event, fields) => {
    const input = JSON.stringify({ hook_event_name: event, session_id: id, cwd, ...fields });
    // With --wait each event is stored before the next one comes.
    const args = [main, "hook", "claude-code", "--db", join(folder, "memory.db"), "--wait"];
    const output = execFileSync(process.execPath, args, { input, encoding: "utf8" });
    return output && JSON.parse(output).hookSpecificOutput.additionalContext;
  };
}

const first = session("1", "shop");
first("UserPromptSubmit", { prompt: "Always run pnpm, never npm. <private>The client is Quillfeather.</private>" });
first("UserPromptSubmit", { prompt: "Everywhere: always answer in British English." });

const second = session("2", "shop");
console.log(`# A new session in shop\n${second("SessionStart", { source: "startup" })}\n`);
console.log(`# Asked to install a package\n${second("UserPromptSubmit", { prompt: "npm install lodash" })}\n`);

const third = session("3", "blog");
console.log(`# A session in blog\n${third("SessionStart", { source: "startup" })}`);
rmSync(folder, { recursive: true });
