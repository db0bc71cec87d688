export interface ReplyJson {
  /** The outermost objects and lists that parse, in order. From JSON that is cut off, its whole inner values. */
  readonly values: readonly unknown[];
  /** Whether some JSON began and did not parse. */
  readonly isBroken: boolean;
}

/** What opens JSON, as opposed to "{hobbies}" or "[1]" in a sentence; or the end of reasoning. */
const OPENING = /\{\s*["}]|\[\s*[{"\]]|<\/think>/g;
/** Each failed attempt can read to the end of the reply. */
const MOST_FAILURES = 50;

/** Finds the JSON in a model's reply, whatever reasoning, prose or fences surround it. */
export function jsonIn(reply: string): ReplyJson {
  const text = reply.replace(/^\s*<think>.*?(<\/think>|$)/s, "");
  const opening = new RegExp(OPENING);
  const values: unknown[] = [];
  let failures = 0;
  let excused = 0;
  for (let match = opening.exec(text); match && failures < MOST_FAILURES; match = opening.exec(text)) {
    // Some chat templates open the reasoning in the prompt. Drafts before its end are not the answer.
    if (match[0] === "</think>") {
      values.length = 0;
      excused = failures;
      continue;
    }
    const end = endOfValue(text, match.index);
    try {
      values.push(JSON.parse(text.slice(match.index, end)));
      opening.lastIndex = end;
    } catch {
      failures += 1;
      opening.lastIndex = match.index + 1;
    }
  }
  return { values, isBroken: failures > excused };
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function endOfValue(text: string, start: number): number {
  let depth = 0;
  let isInString = false;
  for (let at = start; at < text.length; at += 1) {
    const character = text[at];
    if (character === '"') isInString = !isInString;
    else if (isInString) at += character === "\\" ? 1 : 0;
    else if (character === "{" || character === "[") depth += 1;
    else if (character === "}" || character === "]") depth -= 1;
    if (depth === 0) return at + 1;
  }
  return text.length;
}
