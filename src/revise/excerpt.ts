import type { Evidence } from "../domain/evidence.ts";
import type { Candidate } from "../domain/memory.ts";
import { MAKE_BELIEVE } from "../domain/proposal.ts";
import type { Statement } from "../ports/comparer.ts";
import { lastQuestionIn } from "../text/question.ts";

/** What surrounds a unit in its conversation. */
export interface Surroundings {
  unit(id: string): Candidate | undefined;
  unitsOf(evidence: Evidence): readonly Candidate[];
  /** The message just before it on the ledger. */
  before(evidence: Evidence): Evidence | undefined;
}

/** Some adjacent units of one message, as a comparer is shown them. */
export interface Excerpt {
  readonly units: readonly Candidate[];
  /** The assistant's passage that holds the question which they answer. */
  readonly asking?: Candidate;
  readonly statement: Statement;
}

/** About as much as the model's training messages hold. */
const LONGEST_EXCERPT = 220;
const LONGEST_REPLY = 80;

/** Comparing every passage of every answer would cost more than the rest of a write, and few speak of the user. */
const TELLS_USER_OF_THEMSELVES =
  /\b(?<!(?:if|when|whether|do|what|once|as|while|how|where|which) )you(?:['’]re| are| now| currently| still)?(?: (?:live|work|like|love|prefer|enjoy|hate|dislike|drive|own|based|living|working|allergic|vegetarian|vegan|moved)\b|(?<=re) an? )|\byour (?:\w+ ){1,2}is (?:now |on |at )?[$€£\d]|\byour (?:name|manager|boss|employer|favou?rite \w+|\w*day|flight|deadline) is /i;

/** Whether a unit is of a sort that can revise another or be revised. */
export function isRevisable({ kind, evidence, text, rationale, filler, quoted }: Candidate): boolean {
  if (filler || quoted || rationale === MAKE_BELIEVE || kind === "reference" || kind === "object") return false;
  return evidence.channel !== "assistant" || TELLS_USER_OF_THEMSELVES.test(text);
}

export function mayReply({ channel, content }: Evidence): boolean {
  return channel === "user" && content.length <= LONGEST_REPLY;
}

export function excerptOf(units: readonly Candidate[], surroundings: Surroundings): Excerpt {
  const [first, last] = [units[0], units.at(-1)] as [Candidate, Candidate];
  const { evidence } = first;
  const text = evidence.content.slice(first.span.start, last.span.end);
  const previous = mayReply(evidence) ? surroundings.before(evidence) : undefined;
  const isAnswered = previous?.channel === "assistant" && previous.session === evidence.session;
  const asking = isAnswered ? surroundings.unitsOf(previous).findLast(({ filler }) => !filler) : undefined;
  const question = asking && lastQuestionIn(asking.text);
  return question ? { units, asking, statement: { text, question } } : { units, statement: { text } };
}

/**
 * Parts a message's revisable units into runs that are read together, since news is often spread over sentences:
 * "signed the lease!! potsdam in the end".
 */
export function runsOf(units: readonly Candidate[]): Candidate[][] {
  const runs: Candidate[][] = [];
  let open: Candidate[] | undefined;
  for (const unit of units) {
    if (!isRevisable(unit)) open = undefined;
    else if (open && unit.span.end - (open[0] as Candidate).span.start <= LONGEST_EXCERPT) open.push(unit);
    else {
      open = [unit];
      runs.push(open);
    }
  }
  return runs;
}
