import { type Evidence, opensAsJson } from "../../domain/evidence.ts";
import type { Span } from "../../domain/proposal.ts";
import { clausesIn } from "./clauses.ts";
import { blocksIn } from "./quotations.ts";
import { sentencesIn } from "./sentences.ts";
import { estimateTokens, trimmed, withinModelLimit } from "./size.ts";

/** A stretch of a message that becomes one proposal. Its bounds never depend on how it is typed. */
export interface Unit {
  readonly span: Span;
  /** The sentences or clauses in it. Only a passage has several. */
  readonly parts: readonly Span[];
  readonly quoted: boolean;
}

const FULL_PASSAGE = 100;
/** A passage of this size ends with its paragraph. */
const FAIR_PASSAGE = 60;
/** A piece of JSON says little on its own, so a record of up to so many characters stays in one. */
const WHOLE_RECORD = 1500;

export function unitsOf({ content, channel, authored, key }: Evidence): Unit[] {
  const whole = { start: 0, end: content.length };
  if (authored) return trimmed(content, 0, content.length).flatMap((span) => alone(content, span));
  if (key !== undefined && content.length <= WHOLE_RECORD && opensAsJson(content) && channel !== "user")
    return trimmed(content, 0, content.length).map((span) => ({ span, parts: [span], quoted: false }));
  if (channel !== "user" && channel !== "agent") return passagesIn(content, whole, false);
  return blocksIn(content).flatMap((block) =>
    block.quoted
      ? passagesIn(content, block, true)
      : sentencesIn(content, block)
          .flatMap((sentence) => clausesIn(content, sentence))
          .flatMap((clause) => alone(content, clause)),
  );
}

function alone(text: string, span: Span): Unit[] {
  return withinModelLimit(text, span).map((piece) => ({ span: piece, parts: [piece], quoted: false }));
}

function passagesIn(text: string, block: Span, quoted: boolean): Unit[] {
  const passages: { span: Span; parts: Span[]; quoted: boolean }[] = [];
  let tokens = 0;
  for (const part of sentencesIn(text, block).flatMap((sentence) => withinModelLimit(text, sentence))) {
    const size = estimateTokens(text, part);
    const open = passages.at(-1);
    if (open && hasRoom(tokens, size, text.slice(open.span.end, part.start))) {
      open.span = { start: open.span.start, end: part.end };
      open.parts.push(part);
      tokens += size;
    } else {
      passages.push({ span: part, parts: [part], quoted });
      tokens = size;
    }
  }
  return passages;
}

function hasRoom(tokens: number, added: number, gap: string): boolean {
  const newParagraph = gap.indexOf("\n") !== gap.lastIndexOf("\n");
  return tokens + added <= FULL_PASSAGE && !(newParagraph && tokens >= FAIR_PASSAGE);
}
