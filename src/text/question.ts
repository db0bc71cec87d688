const LAST_QUESTION = /[^.!?。！？\n]{3,160}[?？](?=[^?？]{0,60}$)/u;
/** No match can start further from the end than this, in UTF-16 units. */
const TAIL = 2 * (160 + 1 + 60);

/** The question that a text ends on, or nearly ends on. */
export function lastQuestionIn(text: string): string | undefined {
  return LAST_QUESTION.exec(text.slice(-TAIL))?.[0].trim();
}
