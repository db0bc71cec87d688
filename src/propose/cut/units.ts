import type { Evidence } from "../../domain/evidence.ts";
import type { Span } from "../../domain/proposal.ts";
import { clausesIn } from "./clauses.ts";
import { piecesIn } from "./pieces.ts";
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

export function unitsOf(evidence: Pick<Evidence, "content" | "channel" | "authored" | "pieces">): Unit[] {
  const { content, authored, pieces = [] } = evidence;
  if (authored) return trimmed(content, 0, content.length).flatMap((span) => alone(content, span));
  const units: Unit[] = [];
  for (const unit of cut(evidence)) {
    const open = units.at(-1);
    const continues = open && pieces.some(({ start, end }) => start < open.span.end && unit.span.start < end);
    // Quoted text has less trust, so it never joins the speaker's own.
    if (!open || !continues || open.quoted !== unit.quoted) units.push(unit);
    else
      units[units.length - 1] = {
        ...open,
        span: { start: open.span.start, end: unit.span.end },
        parts: [...open.parts, ...unit.parts],
      };
  }
  return units;
}

/**
 * The spans of a new message that must not be cut apart. They are stored on the ledger, so that its units never change.
 */
export function piecesOf(message: Pick<Evidence, "content" | "channel">): Span[] | undefined {
  // An assistant's lists run long, and are found better passage by passage.
  const pieces = message.channel === "assistant" ? [] : piecesIn(message.content);
  const starts = pieces.length > 0 ? cut(message).map(({ span }) => span.start) : [];
  const needed = pieces.filter(({ start, end }) => starts.some((at) => start < at && at < end));
  return needed.length > 0 ? needed : undefined;
}

function cut({ content, channel }: Pick<Evidence, "content" | "channel">): Unit[] {
  const whole = { start: 0, end: content.length };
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
