import { quoted, unreadable } from "../events.ts";
import type { DateOrder, Settings } from "../options.ts";
import { orderShownBy } from "./days.ts";
import { isSameName } from "./roles.ts";
import type { Turn } from "./turn.ts";

/** What a file leaves open about its turns until later ones settle it: the order of dates, the user, the owner. */
export class Doubts {
  dateOrder: DateOrder | undefined;
  readonly #file: string;
  readonly #user: string | undefined;
  readonly #speakers = new Set<string>();
  #ambiguous: Turn | undefined;
  #hasUser = false;
  #owner: string | undefined;

  constructor(file: string, settings: Settings) {
    this.#file = file;
    this.#user = settings.user;
    this.dateOrder = settings.dateOrder;
  }

  consider(turn: Turn): void {
    if (this.dateOrder === undefined && typeof turn.time === "string") {
      const shown = orderShownBy(turn.time);
      if (shown === "either") this.#ambiguous ??= turn;
      else this.dateOrder = shown;
    }
    if (this.#user === undefined) this.#considerOwner(turn);
    else if (turn.role === "user" || (turn.name !== undefined && isSameName(turn.name, this.#user)))
      this.#hasUser = true;
    else if (turn.role === undefined && turn.name !== undefined && this.#speakers.size < 10)
      this.#speakers.add(turn.name);
  }

  /** Whether the turns so far have to wait. A second owner can turn up at any point, so owned ones always do. */
  get remain(): boolean {
    return this.#lacksOrder || this.#lacksUser || this.#owner !== undefined;
  }

  /** Called when there is no more to wait for. */
  insist(): void {
    if (this.#ambiguous && this.#lacksOrder) {
      throw unreadable(
        this.#ambiguous.where,
        `the date ${quoted(String(this.#ambiguous.time))} is ambiguous: it could have the day or the month first. Say which with --date-order dmy or --date-order mdy.`,
      );
    }
    if (this.#lacksUser) {
      const speakers = [...this.#speakers].map(quoted).join(", ");
      throw unreadable(
        this.#file,
        `no speaker is called ${quoted(this.#user ?? "")}. Give --user one of: ${speakers}.`,
      );
    }
  }

  get #lacksOrder(): boolean {
    return this.#ambiguous !== undefined && this.dateOrder === undefined;
  }

  get #lacksUser(): boolean {
    return this.#speakers.size > 0 && !this.#hasUser;
  }

  #considerOwner({ owner, where }: Turn): void {
    this.#owner ??= owner;
    if (owner === undefined || owner === this.#owner) return;
    throw unreadable(
      where,
      `the file holds the memories of several people (${quoted(this.#owner ?? "")}, ${quoted(owner)}). Import each into their own subject, choosing with --user.`,
    );
  }
}
