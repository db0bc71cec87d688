import { type DocumentSection, Outline } from "./section.ts";
import { visitVisible } from "./visible.ts";

const PARAGRAPHS = /^(?:p|pre|blockquote|ul|ol|dl|table|section|article|main|header|footer|aside|figure|hr|details)$/;
const LINES = /^(?:div|br|li|tr|dt|dd|caption|figcaption|summary|address|form|option)$/;

export function htmlSections(html: string, name: string): DocumentSection[] {
  const outline = new Outline();
  let title: string | undefined;
  /** The white space to write before the next text. Only the widest is kept. */
  let gap = "";
  let bullet = "";
  let [preformatted, navigation, cells] = [0, 0, 0];
  const widen = (tag: string): void => {
    if (PARAGRAPHS.test(tag)) gap = "\n\n";
    else if (LINES.test(tag) && gap !== "\n\n") gap = "\n";
  };
  const write = (text: string): void => {
    const words = preformatted > 0 ? text : text.replace(/\s+/g, " ").trim();
    if (preformatted === 0 && /^\s/.test(text)) gap ||= " ";
    if (words === "") return;
    if (title === undefined) outline.write(gap + bullet + words);
    else title += gap + words;
    [gap, bullet] = [preformatted === 0 && text.slice(-1).trim() === "" ? " " : "", ""];
  };
  visitVisible(html, name, {
    open(tag) {
      widen(tag);
      if (/^h[1-6]$/.test(tag)) title = "";
      else if (tag === "tr") cells = 0;
      // An empty cell keeps its separator, so that the next stays in its column.
      else if (/^t[dh]$/.test(tag) && cells++ > 0) gap = `${gap.replace(/ +$/, "")}${gap.endsWith("\n") ? "" : " "}| `;
      else if (tag === "li") bullet = "- ";
      else if (tag === "pre") preformatted += 1;
      else if (tag === "nav") navigation += 1;
    },
    close(tag) {
      widen(tag);
      if (/^h[1-6]$/.test(tag)) {
        const text = title?.replace(/\s+/g, " ").replace(/[¶#]$/, "").trim();
        if (text) outline.heading(Number(tag[1]), text);
        title = undefined;
      } else if (tag === "li") bullet = "";
      else if (tag === "pre") preformatted -= 1;
      else if (tag === "nav") navigation -= 1;
    },
    text(text) {
      if (navigation === 0) write(text);
    },
  });
  return outline.finish();
}
