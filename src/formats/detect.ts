import type { Format } from "./events.ts";
import { isMem0Markdown } from "./exports/mem0.ts";
import { extensionOf } from "./input/files.ts";
import { isWhatsApp } from "./messengers/whatsapp.ts";
import { findHeader } from "./text/csv.ts";
import { looksLikeTranscript } from "./text/speakers.ts";

const JSON_START =
  /^(?:\{\s*["}]|\[\s*(?:[{\]]|\[\s*[{[]|"[^"\n]*"\s*[,\]]|-?[\d.]+\s*(?:\]\s*$|,\s*-?[\d.]+\s*[,\]])))/;
const HTML_START = /^<(?:!doctype html|html|head|body)\b/i;
const HTML_FRAGMENT = /^<(?:!--|\?xml|(?:div|p|h[1-6]|meta|title|article|section|main|table|ul|style|script)\b)/i;

/** Tells formats apart by the start of the text. The name decides only where the content could be either. */
export function detectFormat(head: string, name: string): Format {
  const extension = extensionOf(name);
  const start = withoutComments(head);
  if (JSON_START.test(start)) return "json";
  if (HTML_START.test(start) || /^x?html?$/.test(extension)) return "html";
  if (isMem0Markdown(head)) return "mem0";
  const isMarkdown = /^(?:md|mdx|markdown)$/.test(extension);
  const isTable = /^[ct]sv$/.test(extension);
  if (!isMarkdown && findHeader(head)?.isComplete) return "csv";
  if (!isMarkdown && !isTable && isWhatsApp(head)) return "whatsapp";
  if (looksLikeTranscript(head, isMarkdown || isTable)) return "transcript";
  if (isTable) return "csv";
  if (/^(?:json|jsonl|ndjson)$/.test(extension) || /^\{".*\}$/m.test(head.split("\n", 2)[1] ?? "")) return "json";
  if (isMarkdown) return "markdown";
  if (HTML_FRAGMENT.test(start)) return "html";
  return /^#{1,6} \S/m.test(head) ? "markdown" : "text";
}

function withoutComments(head: string): string {
  return head.replace(/^(?:\s*\/\/.*\n)*/, "").trimStart();
}
