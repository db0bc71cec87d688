import { type DocumentSection, Outline } from "./section.ts";
import { visitVisible } from "./visible.ts";

const FRONT_MATTER = /^---\n(?=\w+:)(?:.*\n){1,200}?(?:---|\.\.\.)(?=\n|$)/;
const FENCE = /^\s*(`{3,}(?=[^`]*$)|~{3,})/;
const HASH_HEADING = /^ {0,3}(#{1,6})[ \t]+(\S.*)/;
const UNDERLINE = /^(?:={3,}|-{3,})$/;
const LINK_AS_COMMENT = /^\[[^\]]*\]: (?:#|<>)(?: |$)/;

export function markdownSections(markdown: string, name: string): DocumentSection[] {
  const source = trimmedLines(markdown).join("\n").replace(FRONT_MATTER, lineEndsOf);
  const lines = trimmedLines(withoutHidden(source, name));
  const code = fencedLines(lines);
  return outlineOf(lines, (index) => (code[index] ? "code" : "markdown"));
}

/** Plain text has only underlined headings. */
export function textSections(text: string): DocumentSection[] {
  return outlineOf(trimmedLines(text), () => "text");
}

function outlineOf(
  lines: readonly string[],
  kindOf: (index: number) => "code" | "markdown" | "text",
): DocumentSection[] {
  const outline = new Outline();
  for (let index = 0; index < lines.length; index++) {
    const [line = "", next = "", kind] = [lines[index], lines[index + 1], kindOf(index)];
    const [, hashes, title] = (kind === "markdown" && HASH_HEADING.exec(line)) || [];
    if (hashes && title) outline.heading(hashes.length, title.replace(/ #{1,6}$/, "").trim(), index + 1);
    else if (kind !== "code" && /^[^\s|>*-]/.test(line) && !lines[index - 1] && UNDERLINE.test(next)) {
      outline.heading(next.startsWith("=") ? 1 : 2, line, ++index);
    } else if (kind === "code" || (line === "" ? lines[index - 1] !== "" : !LINK_AS_COMMENT.test(line))) {
      outline.write(`${line}\n`);
    }
  }
  return outline.finish();
}

function trimmedLines(text: string): string[] {
  return text.split("\n").map((line) => line.trimEnd());
}

function fencedLines(lines: readonly string[]): boolean[] {
  let open: string | undefined;
  return lines.map((line) => {
    const [wasOpen, fence] = [open !== undefined, FENCE.exec(line)?.[1]];
    if (open === undefined) open = fence;
    else if (fence?.startsWith(open) && line.trim() === fence) open = undefined;
    return wasOpen || open !== undefined;
  });
}

/** Cuts out comments and hidden HTML, but not code that shows them. Line numbers stay as they were. */
function withoutHidden(markdown: string, name: string): string {
  if (!markdown.includes("<")) return markdown;
  const lines = markdown.split("\n");
  const code = fencedLines(lines);
  const disarm = (text: string): string => text.replaceAll("<", " ");
  const prose = lines.map((line, index) => (code[index] ? disarm(line) : line.replace(/`[^`]*`/g, disarm))).join("\n");
  // A placeholder such as <title of page> or List<String> is not an element unless something closes it.
  const closed = new Set(prose.toLowerCase().match(/(?<=<\/)\w+/g));
  const masked = prose.replace(/<(\w+)(?: (?!hidden\b)\w+)*>/g, (tag, word: string) =>
    closed.has(word.toLowerCase()) ? tag : disarm(tag),
  );
  let [kept, from] = ["", 0];
  visitVisible(masked, name, {
    hidden(start, end) {
      kept += markdown.slice(from, start) + lineEndsOf(markdown.slice(start, end));
      from = end;
    },
  });
  return kept + markdown.slice(from);
}

function lineEndsOf(text: string): string {
  return text.replace(/[^\n]+/g, "");
}
