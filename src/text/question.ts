const LAST_QUESTION = /[^.!?。！？\n]{3,160}[?？](?=[^?？]{0,60}$)/u;

/** The question that a text ends on, or nearly ends on. */
export function lastQuestionIn(text: string): string | undefined {
  return LAST_QUESTION.exec(text)?.[0].trim();
}
