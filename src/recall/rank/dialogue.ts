import { byTimeSaid, type Evidence } from "../../domain/evidence.ts";
import { MINUTE } from "../../domain/time.ts";
import type { Speaker } from "./speakers.ts";

/** Messages that name no session are one conversation while voices take turns, until there is a pause this long. */
export const LONGEST_PAUSE = 30 * MINUTE;

/** A message that has promoted units. */
export interface Turn {
  /** Its position in `Dialogue.turns`. */
  readonly id: number;
  readonly evidence: Evidence;
  readonly speaker: Speaker | undefined;
  readonly conversation: Conversation;
  /** Positions in the index, in the order of the text. */
  readonly units: number[];
  /** Its position in its conversation. */
  place: number;
}

export interface Conversation {
  readonly turns: Turn[];
  inOrder: boolean;
}

/** Who said what after what. Messages may arrive in any order. */
export class Dialogue {
  readonly turns: Turn[] = [];
  readonly #byEvidence = new Map<string, Turn>();
  readonly #bySession = new Map<string, Conversation>();
  #lastLoose: Turn | undefined;

  find(evidence: Evidence): Turn | undefined {
    return this.#byEvidence.get(evidence.id);
  }

  add(evidence: Evidence, speaker: Speaker | undefined): Turn {
    const conversation = this.#conversationOf(evidence);
    const last = conversation.turns.at(-1);
    if (last && byTimeSaid(last.evidence, evidence) > 0) conversation.inOrder = false;
    const turn = {
      id: this.turns.length,
      evidence,
      speaker,
      conversation,
      units: [],
      place: conversation.turns.length,
    };
    this.turns.push(turn);
    conversation.turns.push(turn);
    this.#byEvidence.set(evidence.id, turn);
    if (evidence.session === undefined && !isWrittenUp(evidence)) this.#lastLoose = turn;
    return turn;
  }

  /** The turn that was said `offset` turns later in the same conversation. */
  beside(turn: Turn, offset: number): Turn | undefined {
    const { conversation } = turn;
    if (!conversation.inOrder) {
      conversation.turns.sort((a, b) => byTimeSaid(a.evidence, b.evidence));
      for (const [place, other] of conversation.turns.entries()) other.place = place;
      conversation.inOrder = true;
    }
    const place = turn.place + offset;
    return place < 0 ? undefined : conversation.turns[place];
  }

  #conversationOf(evidence: Evidence): Conversation {
    if (isWrittenUp(evidence)) return { turns: [], inOrder: true };
    const { session, at } = evidence;
    const last = this.#lastLoose;
    const replies = last && !isSameVoice(last.evidence, evidence) && Math.abs(at - last.evidence.at) < LONGEST_PAUSE;
    const known = session === undefined ? replies && last.conversation : this.#bySession.get(session);
    if (known) return known;
    const conversation = { turns: [], inOrder: true };
    if (session !== undefined) this.#bySession.set(session, conversation);
    return conversation;
  }
}

/** What a model wrote from other messages was not said, and must not come between a question and its answer. */
function isWrittenUp({ authored }: Evidence): boolean {
  return (authored?.cites.length ?? 0) > 0;
}

export function isSameVoice(a: Evidence, b: Evidence): boolean {
  return a.name === b.name && a.channel === b.channel;
}
