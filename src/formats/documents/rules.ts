import type { DocumentSection } from "./section.ts";

/** The files in which people keep their rules for a coding agent. */
export const RULE_FILE = /(?:^|\/)(?:CLAUDE|AGENTS)(?:\.local|\.override)?\.md$/i;

/** A short fenced command. It is joined to its rule, since a fenced block would be treated as pasted text. */
const SHORT_CODE = /(:?)\n{1,3}[ \t]*```.*\n((?:(?![ \t]*```).*\n){1,5})[ \t]*```[ \t]*$/gm;
const BULLET = /^[-*+] (?:\[[ x]\] )?/;

/** Each paragraph or bullet on its own, so that editing one leaves the others as they are. */
export function rulesOf({ heading, text }: DocumentSection, all: readonly DocumentSection[]): string[] {
  const path = heading?.split(" > ");
  // A heading that stands over the whole file is its title, and says nothing about one rule.
  const isTitled = all.every((other) => (other.heading ?? heading)?.split(" > ")[0] === path?.[0]);
  const title = path?.slice(isTitled && path.length > 1 ? 1 : 0).join(": ");
  const body = (title === undefined ? text : text.slice(text.indexOf("\n")))
    .replace(
      SHORT_CODE,
      (_, colon: string, code: string) =>
        `${colon ? ": " : "\n\n"}\`${code
          .trim()
          .split(/\s*\n\s*/)
          .join("`, `")}\``,
    )
    // An indented bullet often holds an exception, which must stay with its rule.
    .replace(/([.:]?)\n[ \t]+[-*+] /g, (_, end: string) => (end === ":" ? ": " : "; "));
  const blocks = body.match(/```[\s\S]*?(?:```|$)|\S(?:(?!\n\n(?!\d+[.)] |[ \t])|\n[-*+] |\n```)[\s\S])*/g) ?? [];
  let lead = title;
  return blocks.flatMap((block, index) => {
    // Lines are wrapped for the editor, and a line break would cut a rule in two.
    const rule = block.startsWith("```")
      ? block
      : block
          .replace(/\n[ \t]*(?![\s>|]|[-*+] |\d+[.)] )/g, " ")
          .replace(/(`[^`]*`)|(?<![\w/*])\*\*(?=\S)(.+?)(?<=\S)\*\*/g, "$1$2")
          .trim();
    // A bullet is prefixed with its heading or lead-in: "Commit to main" means the opposite under "Never".
    if (BULLET.test(rule))
      return lead === undefined ? rule.replace(BULLET, "") : `${lead.replace(/:$/, "")}: ${rule.replace(BULLET, "")}`;
    if (/^\d+[.)] /.test(rule) && lead !== undefined) return `${lead.replace(/:$/, "")}:\n${rule}`;
    const leadsList = rule.endsWith(":") && BULLET.test(blocks[index + 1] ?? "");
    lead = leadsList ? rule : title;
    return leadsList ? [] : rule;
  });
}
