import type { Span } from "../../domain/proposal.ts";

export interface Block extends Span {
  readonly quoted: boolean;
}

const OUTSIDE_TEXT =
  "e-?mail|mail|message|text|article|page|webpage|website|site|post|review|letter|note|memo|document|doc|file|readme|transcript|thread|tweet|comment|reply|response|output|log|excerpt|passage|snippet|newsletter|listing|ad|sms|dm|invoice|report|ticket|results?";

/** What follows one of these is someone else's, up to the end of the message. */
const HANDOVERS = [
  /^[ \t]*(?:-{2,20} ?(?:forwarded|original) (?:message|mail)|begin forwarded message|fwd?:|on .{5,120} wrote:)/im,
  /^[ \t]*-{2,20} ?(?:weitergeleitete|ursprüngliche|mensa[jg]e[m]? (?:reenviado|encaminhada|original)|message (?:transféré|d.origine)|messaggio (?:inoltrato|originale)|doorgestuurd|转发|原始邮件|転送|пересылаемое|исходное)/im,
  /^from: .{1,200}\r?\n(?:to|sent|date|subject|cc): |^(?:subject|date|to): .{1,200}\r?\nfrom: /im,
  /^(?:\[(?:attachment|attached file|file|pasted [a-z]{1,10})\b[^\]\n]{0,120}\]|forwarded from .{1,80}|(?:contents? of \S{1,120}\.\w{1,5}|from https?:\/\/\S{1,300}) ?:)[ \t]*\r?$/im,
  // Agent frameworks hand a tool's output back in the user's role.
  /^(?:(?:tool|function|search) (?:results?|output|response)(?: \([\w .-]{1,60}\))?:|observation: (?!(?:i|my|we|our)\b))/im,
  // A chat in which the speaker is "Me".
  /^(?!me:)\p{L}{2,20}: .{1,300}\r?\nme: /imu,
];
const TASKS =
  "translate|proofread|rewrite|rephrase|paraphrase|summari[sz]e|(?:fix|correct|check) (?:the |my )?(?:grammar|spelling)|(?:example|sample|test) (?:sentence|text|input)";
const FOREIGN_TASKS =
  "résume|traduis|resume (?:este|esta|esto)|traduce|traduz|riassumi|traduci|übersetze|fasse|vertaal|переведи|总结|翻译|要約|翻訳";

/** A first line that asks about the text under it, and a last line that points at the text over it. */
const HEADING = new RegExp(
  String.raw`^(?=[^\n]{0,160}\n(?:\s*\n|-{3}))(?:[^\n]*\b(?:this|these|the following) (?:(?!my\b)\w+ )?(?:${OUTSIDE_TEXT})s?\b[^\n]*\?|\W*(?:tl;?dr|summari[sz]e this|copied from|pasted from)\b[^\n]*)\s*\n`,
  "i",
);
const FOOTING = new RegExp(
  String.raw`\n(?:[\^↑]+ ?\w|[^\n]{0,60}\b(?:(?:${OUTSIDE_TEXT}) above|the above (?:${OUTSIDE_TEXT})|(?:got|received) (?:this|that|the above) (?:from|in|today|by)|this (?:just )?(?:landed|arrived|came) in)\b)[^\n]{0,160}\s{0,4}$`,
  "i",
);

const INTRODUCTIONS = [
  String.raw`(?<=^|[.!?\n] ?|please |you )(?:${TASKS})\b[^:\n.]{0,40}`,
  String.raw`(?:here(?:['’]s| is| are)|below is|this is|summari[sz]e|translate|proofread|read|check|look at|got|received|found|reply to|make of) (?:the|an?|this|that|these|his|her|their|some)(?: (?!my\b)[\w'’-]+){0,3}? (?:${OUTSIDE_TEXT})s?\b(?! (?:i|we) (?:wrote|drafted))[^:\n.]{0,80}`,
  String.raw`(?:pasted|pasting|copied|forwarding|forwarded|summari[sz]e (?:this|the following)|translate (?:this|the following))\b[^:\n.]{0,80}`,
  `(?:${OUTSIDE_TEXT}|it|he|she|they) (?:says|said|reads|wrote|writes|states)`,
  "(?:sent|forwarded|e-?mailed|texted) (?:me|us)(?: this| the following)?",
];
const INTRODUCTION = new RegExp(
  String.raw`\b(?:${INTRODUCTIONS.join("|")}):\s|(?:${FOREIGN_TASKS})[^:：\n.。]{0,40}(?::\s|：)`,
  "i",
);

const MARKED =
  /^[ \t]*(?<fence>```|~~~)|(?<inline>```)|(?<lines>^[ \t]*(?:>|\[?\d\d?[/.]\d\d?[/.]\d{2,4},? \d\d?:\d\d[^:\n]{0,8}(?::\d\d)?[^:\n]{1,40}: |(?:Agent|Customer|Support|Caller|Interviewer): ).*)|(?<triple>""")|(?<comment><!--)|<(?<tag>[a-z][\w-]{2,30})(?: [^<>\n]{0,200})?>|(?<marks>"[^"]{1,4000}"|“[^“”]{1,4000}”|«[^«»]{1,4000}»|「[^「」]{1,4000}」)/gm;

/** A shorter run in quotation marks is a title or a phrase. */
const QUOTATION_WORDS = 12;
const FOOTING_CHARACTERS = 300;
const REPORTED = /\b(?:says|said|reads|wrote|writes|states|told me)(?: to me| earlier)?[:,]? $/i;

/** Divides a message into the speaker's own words and text that they only pass on. */
export function blocksIn(text: string): Block[] {
  const blocks: Block[] = [];
  let position = 0;
  for (const { start, end } of quotationsIn(text)) {
    const last = blocks.at(-1);
    if (last?.quoted && text.slice(position, start).trim() === "") blocks[blocks.length - 1] = { ...last, end };
    else blocks.push({ start: position, end: start, quoted: false }, { start, end, quoted: true });
    position = end;
  }
  return [...blocks, { start: position, end: text.length, quoted: false }];
}

function quotationsIn(text: string): Span[] {
  const footing = FOOTING.exec(text.slice(-FOOTING_CHARACTERS));
  if (footing) return [{ start: 0, end: text.length - footing[0].length }];
  const marked = markedQuotations(text);
  const pasted = pastedFrom(text, marked);
  if (pasted === undefined) return marked;
  return [...marked.filter(({ end }) => end <= pasted), { start: pasted, end: text.length }];
}

function markedQuotations(text: string): Span[] {
  const spans: Span[] = [];
  const pattern = new RegExp(MARKED);
  const closed = new Set(text.match(/(?<=<\/)[\w-]{3,31}(?=>)/g));
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const { fence, inline, triple, comment, tag, marks } = match.groups ?? {};
    if (tag && !closed.has(tag)) continue;
    const closer = fence ?? inline ?? triple ?? (comment && "-->") ?? (tag && `</${tag}>`);
    if (closer) {
      const close = text.indexOf(closer, pattern.lastIndex);
      pattern.lastIndex = close < 0 ? text.length : close + closer.length;
    }
    if (marks && !isQuotation(marks, text.slice(Math.max(0, match.index - 20), match.index))) continue;
    spans.push({ start: match.index, end: pattern.lastIndex });
  }
  return spans;
}

function isQuotation(marked: string, before: string): boolean {
  // An inch mark, as in 27" monitor, does not open a quotation.
  if (/^.\s/.test(marked) && marked.startsWith('"')) return false;
  const words = marked.split(/\s+|(?<=\p{Script=Han}{2})/u).length;
  const sentence = /^.[^\p{Ll}].*[.。].$/su.test(marked) && words >= 6;
  return sentence || words >= (REPORTED.test(before) ? 4 : QUOTATION_WORDS);
}

/** Where unmarked outside text begins. Nothing shows where it ends, so it runs to the end of the message. */
function pastedFrom(text: string, marked: readonly Span[]): number | undefined {
  if (!/[:：\n]|--/.test(text)) return undefined;
  const starts = HANDOVERS.flatMap((pattern) => pattern.exec(text)?.index ?? []);
  for (const introduction of [INTRODUCTION.exec(text), HEADING.exec(text)]) {
    if (introduction) starts.push(introduction.index + introduction[0].length);
  }
  const unmarked = starts.filter((start) => {
    const first = start + Math.max(0, text.slice(start).search(/\S/));
    return !marked.some((span) => span.start <= first && first < span.end);
  });
  return unmarked.length === 0 ? undefined : Math.min(...unmarked);
}
