import { quoted, unreadable, type Warning, warning } from "../events.ts";
import type { DateOrder, ReadSettings } from "../options.ts";
import { orderShownBy } from "./days.ts";
import { goesBy } from "./roles.ts";
import type { RawTurn } from "./turn.ts";

/**
 * Tracks what only later turns of a file can settle: the order of day and month, who the user is, and whose memories
 * they are.
 */
export class Doubts {
  dateOrder: DateOrder | undefined;
  /** The speaker who is taken for the user. Missing while, or if, the file does not show one. */
  user: string | undefined;
  /** In a team's channels, a lone speaker may well be someone else. */
  isWorkspace = false;
  readonly #file: string;
  readonly #subject: string | undefined;
  readonly #user: string | undefined;
  readonly #speakers = new Set<string>();
  #ambiguous: RawTurn | undefined;
  #hasUser = false;
  #hasAssistant = false;
  #isSettled = false;
  #owner: string | undefined;

  constructor(file: string, settings: ReadSettings) {
    this.#file = file;
    this.user = this.#user = settings.user;
    this.#subject = settings.subject;
    this.dateOrder = settings.dateOrder;
  }

  consider(turn: RawTurn): void {
    if (this.dateOrder === undefined && typeof turn.time === "string") {
      const shown = orderShownBy(turn.time);
      if (shown === "either") this.#ambiguous ??= turn;
      else this.dateOrder = shown;
    }
    if (this.#user === undefined) this.#considerOwner(turn);
    if (turn.role === undefined && !this.#isSettled && goesBy(turn, this.#subject)) this.user ??= this.#subject;
    this.#hasAssistant ||= turn.role === "assistant" && turn.name === undefined;
    if (turn.role === "user" || goesBy(turn, this.user)) this.#hasUser = true;
    else if (turn.role === undefined && turn.name !== undefined && this.#speakers.size < 10)
      this.#speakers.add(turn.name);
  }

  /**
   * Whether the turns so far must be held back. Turns with an owner always are, since a second owner can appear at any
   * point.
   */
  get remain(): boolean {
    return this.#lacksOrder || this.#lacksUser || this.#owner !== undefined;
  }

  /** Called when no more turns will come to settle the doubts. */
  insist(): Warning[] {
    if (this.#ambiguous && this.#lacksOrder) {
      throw unreadable(
        this.#ambiguous.where,
        `the date ${quoted(String(this.#ambiguous.time))} is ambiguous: it could have the day or the month first. Say which with --date-order dmy or --date-order mdy.`,
      );
    }
    if (!this.#lacksUser) return [];
    const speakers = [...this.#speakers].map(quoted).join(", ");
    if (this.#user !== undefined) {
      throw unreadable(this.#file, `no speaker is called ${quoted(this.#user)}. Give --user one of: ${speakers}.`);
    }
    this.#isSettled = true;
    if (this.#speakers.size > 1 || this.isWorkspace) {
      const remedy = `Import it again with --user and one of: ${speakers}.`;
      const message = `nothing says who the user is, so all was stored as other people's words. ${remedy}`;
      return [{ ...warning(this.#file, message), speakers: [...this.#speakers] }];
    }
    [this.user] = this.#speakers;
    const doubt = `${speakers} is the only speaker, and was taken for the user. If that is wrong, forget the conversation.`;
    return this.#hasAssistant ? [] : [warning(this.#file, doubt)];
  }

  get #lacksOrder(): boolean {
    return this.#ambiguous !== undefined && this.dateOrder === undefined;
  }

  get #lacksUser(): boolean {
    return this.#speakers.size > 0 && !this.#hasUser && !this.#isSettled;
  }

  #considerOwner({ owner, where }: RawTurn): void {
    this.#owner ??= owner;
    if (owner === undefined || owner === this.#owner) return;
    throw unreadable(
      where,
      `the file holds the memories of several people (${quoted(this.#owner ?? "")}, ${quoted(owner)}). Import each into their own subject, choosing with --user.`,
    );
  }
}
