import type { Memory } from "../../domain/memory.ts";
import type { Kind } from "../../domain/proposal.ts";
import type { Match, Matcher } from "./matcher.ts";
import type { Meaning } from "./meaning.ts";
import { closeness, fallsIn } from "./periods.ts";
import { FIRST_PERSON } from "./request.ts";

/** What speaks for a message, each from about 0 to 1, or from -1 to 0. docs/retrieval.md describes them. */
export type RankingSignals = {
  readonly meaning: number;
  readonly keywords: number;
  readonly identifier: number;
  readonly personal: number;
  readonly lasting: number;
  readonly answerType: number;
  readonly opening: number;
  readonly speaker: number;
  readonly time: number;
  readonly asked: number;
  readonly thread: number;
  readonly context: number;
  readonly conversation: number;
  readonly sibling: number;
};

const FEEDBACK_MESSAGES = 3;
/** The similarity at which the best matches are trusted in full to show what is sought. */
const SURE_SIMILARITY = 0.35;
const LASTING_KINDS: ReadonlySet<Kind> = new Set(["instruction", "preference", "constraint"]);
const NUMBER = /\d|\b(?:once|twice|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|dozen)\b/i;

/** Reads the signals of messages, some of which depend on what else was nominated. */
export class SignalReader {
  readonly #matcher: Matcher;
  /** The best similarity in each conversation, and the terms that it holds. */
  readonly #conversations = new Map<number, { similarity: number; terms: number }>();
  readonly #nominees: ReadonlyMap<number, Match>;
  readonly #identifiers: number;
  readonly #likeLeaders: Meaning | undefined;
  readonly #trustInLeaders: number;

  constructor(matcher: Matcher, nominees: readonly Match[]) {
    const { request, meaning } = matcher;
    this.#matcher = matcher;
    this.#nominees = new Map(nominees.map((match) => [match.turn.evidence.seq, match]));
    for (const { turn, similarity, terms } of nominees) {
      const conversation = matcher.index.dialogue.conversationOf(turn.evidence.seq);
      const known = this.#conversations.get(conversation) ?? { similarity, terms };
      known.similarity = Math.max(known.similarity, similarity);
      known.terms |= terms;
      this.#conversations.set(conversation, known);
    }
    this.#identifiers = request.terms.reduce((bits, { role }, bit) => bits | (Number(role === "identifier") << bit), 0);
    const leaders = nominees
      .filter(({ turn }) => matcher.isByExpectedSpeaker(turn))
      .sort((a, b) => b.relevance - a.relevance)
      .slice(0, FEEDBACK_MESSAGES);
    const weights = leaders.map(({ similarity }) => similarity);
    this.#likeLeaders = meaning?.like(
      leaders.map(({ best }) => best),
      weights,
    );
    this.#trustInLeaders = Math.min(1, Math.max(0, ...weights) / SURE_SIMILARITY) ** 2;
  }

  read(match: Match): RankingSignals {
    const matcher = this.#matcher;
    const own = match.relevance;
    const { units: memories, best } = match;
    const { dialogue } = matcher.index;
    const { seq } = best.evidence;
    const around = [-2, -1, 1, 2].map((by) => dialogue.beside(seq, by));
    const [earlier = 0, previous = 0, next = 0, later = 0] = around;
    const lead = (other: number): number => Math.max(0, (this.#nominees.get(other)?.relevance ?? 0) - own);
    const nearby = around.reduce((terms, other) => matcher.withTermsAt(other, terms), match.terms);
    const questions = lead(previous) > 0 ? matcher.questionsBefore(match) : [];
    const conversation = this.#conversations.get(dialogue.conversationOf(seq)) ?? match;
    return {
      meaning: (match.similarity + 2 * match.wholeSimilarity) / 3,
      keywords: match.keywords,
      identifier: Math.min(1, 2 * matcher.coverage(match.terms & this.#identifiers)),
      personal: this.#personal(match),
      lasting: LASTING_KINDS.has(best.kind) ? own : 0,
      answerType: Number(this.#holdsAnswerType(memories, best)),
      opening: Number(earlier === 0 && later !== 0),
      speaker: this.#speaker(match),
      time: this.#time(match, memories),
      asked: questions.reduce((most, unit) => Math.max(most, matcher.relevance(unit) - own), 0),
      thread: lead(earlier) + (lead(previous) + lead(next)) / 2,
      context: matcher.coverage(nearby),
      conversation: 0.75 * conversation.similarity + 0.25 * matcher.coverage(conversation.terms),
      sibling: this.#trustInLeaders * Math.max(0, this.#likeLeaders?.similarity(match.best) ?? match.similarity),
    };
  }

  /** Asked about a person, what they say of themselves counts more than what they say to or ask of others. */
  #personal({ turn, units, relevance }: Match): number {
    const { request } = this.#matcher;
    if (!request.isPersonal) return relevance;
    if (turn.evidence.channel === "assistant") return request.asksAssistant ? relevance : 0;
    const own = units.filter((unit) => FIRST_PERSON.test(unit.text));
    return own.reduce((most, unit) => Math.max(most, this.#matcher.relevance(unit)), 0);
  }

  #speaker({ turn, speaker }: Match): number {
    const { request } = this.#matcher;
    // What the user asked is still half of the exchange that is asked about.
    if (!this.#matcher.isByExpectedSpeaker(turn)) return request.asksAssistant ? -0.25 : -1;
    return request.speakers.length > 1 && request.speakers[0]?.id !== speaker?.id ? -0.5 : 0;
  }

  #time({ turn }: Match, memories: readonly Memory[]): number {
    const { periods } = this.#matcher.request;
    if (periods.length === 0) return 0;
    const isMentioned = memories.some(({ dates }) => dates.some((date) => fallsIn(date, periods)));
    return isMentioned ? 1 : closeness(turn.evidence.at, periods);
  }

  #holdsAnswerType(memories: readonly Memory[], best: Memory): boolean {
    const { request, index } = this.#matcher;
    switch (request.answerType) {
      case "time":
        return memories.some(({ dates }) => dates.length > 0);
      case "number":
        return NUMBER.test(best.text);
      case "name":
        return memories.some(({ entities }) => entities.some((name) => !index.speakers.has(name)));
      default:
        return false;
    }
  }
}
