import { Parser } from "htmlparser2";
import { unreadable } from "../events.ts";

type Attributes = Readonly<Record<string, string>>;

export interface Visitor {
  open?(tag: string): void;
  close?(tag: string): void;
  text?(text: string): void;
  /** A stretch of the source that a reader would not see. */
  hidden?(from: number, to: number): void;
}

const MAX_DEPTH = 5000;
const NEVER_SHOWN = /^(?:script|style|template|noscript|title|iframe|object|svg|canvas|datalist|noembed|noframes)$/;
const HIDING_STYLE = new RegExp(
  `(?:^|;)(?:${[
    "display:none|visibility:(?:hidden|collapse)|color:transparent",
    "opacity:0(?:\\.0+)?%?",
    "(?:left|top|text-indent):-\\d{3,}[a-z]*",
    "clip:rect\\((?:[01](?:px)?,?){4}\\)",
  ].join("|")})(?:!important)?(?:;|$)`,
);

/** Walks what a person would see of the HTML. Hidden text is where instructions for a model get planted. */
export function visitVisible(html: string, name: string, visitor: Visitor): void {
  const selectors = hidingSelectors(html);
  let depth = 0;
  /** By depth, whether text has no size. HTML mail sets that on a cell, and gives the text inside a size again. */
  const isSizeless = [false];
  let hidden: { readonly depth: number; readonly from: number } | undefined;
  const parser: Parser = new Parser({
    onopentag(tag, attributes) {
      if (++depth > MAX_DEPTH) throw unreadable(name, `HTML is nested over ${MAX_DEPTH} deep. Save it as text or PDF.`);
      if (hidden) return;
      isSizeless[depth] = hasNoSize(attributes.style ?? "") ?? isSizeless[depth - 1] ?? false;
      if (isHidden(tag, attributes, selectors)) hidden = { depth, from: parser.startIndex };
      else visitor.open?.(tag);
    },
    onclosetag(tag, isImplied) {
      if (!hidden) visitor.close?.(tag);
      else if (hidden.depth === depth) {
        // An element that was never closed ends before whatever closes it.
        const isOwnTag = !isImplied || parser.startIndex === hidden.from;
        visitor.hidden?.(hidden.from, isOwnTag ? parser.endIndex + 1 : parser.startIndex);
        hidden = undefined;
      }
      depth -= 1;
    },
    ontext(text) {
      if (hidden) return;
      if (isSizeless[depth]) visitor.hidden?.(parser.startIndex, parser.endIndex + 1);
      else visitor.text?.(text);
    },
    oncomment() {
      if (!hidden) visitor.hidden?.(parser.startIndex, parser.endIndex + 1);
    },
  });
  // The comment marks where anything still open ends.
  parser.end(`${html}<!---->`);
}

function isHidden(tag: string, attributes: Attributes, selectors: ReadonlySet<string>): boolean {
  if (NEVER_SHOWN.test(tag) || "hidden" in attributes || attributes["aria-hidden"] === "true") return true;
  if ((tag === "dialog" && !("open" in attributes)) || hides(attributes.style ?? "")) return true;
  const own = [`#${attributes.id}`, ...(attributes.class ?? "").split(/\s+/).map((name) => `.${name}`)];
  return own.some((selector) => selectors.has(selector) || selectors.has(tag + selector));
}

function hides(declarations: string): boolean {
  return HIDING_STYLE.test(declarations.toLowerCase().replace(/\s+/g, ""));
}

/** Nothing if the size is inherited, as a relative one is. */
function hasNoSize(declarations: string): boolean | undefined {
  const [, size, unit] = [...declarations.matchAll(/font-size\s*:\s*([\d.]+)\s*([a-z%]*)/gi)].at(-1) ?? [];
  return Number(size) === 0 || (/^(?:px|pt|rem)$/i.test(unit ?? "") ? false : undefined);
}

/** The classes and ids that the page's own style sheets hide outright, and those that CSS frameworks do. */
function hidingSelectors(html: string): Set<string> {
  const selectors = new Set([".hidden", ".d-none", ".sr-only", ".visually-hidden"]);
  for (const part of html.split(/<style\b/i).slice(1)) {
    const sheet = part.slice(part.indexOf(">") + 1).split(/<\/style/i, 1)[0] ?? "";
    const open: string[] = [];
    for (const [, text = "", bracket] of sheet.replace(/\/\*[\s\S]*?(?:\*\/|$)/g, "").matchAll(/([^{}]*)([{}]|$)/g)) {
      if (bracket === "{") open.push(text.slice(text.lastIndexOf(";") + 1));
      const list = bracket === "}" ? open.pop() : undefined;
      // A rule inside @media holds only for print, or for some screens.
      if (list !== undefined && open.length === 0 && (hides(text) || hasNoSize(text)))
        for (const one of list.split(",")) selectors.add(one.trim());
    }
  }
  return selectors;
}
