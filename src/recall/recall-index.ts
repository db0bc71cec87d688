import type { Memory } from "../domain/memory.ts";
import { Timeline } from "./arbitrate/timeline.ts";
import { SearchIndex } from "./rank/search-index.ts";
import { Retellings } from "./retellings.ts";
import { StandingIndex } from "./standing-index.ts";

/** Everything that recall looks up in one scope. It only grows: when a memory is removed, a new one is built. */
export class RecallIndex {
  readonly memories: Memory[] = [];
  readonly search = new SearchIndex();
  readonly timeline = new Timeline();
  readonly retellings = new Retellings();
  readonly standing = new StandingIndex();

  add(memory: Memory): void {
    this.memories.push(memory);
    this.timeline.add(memory);
    if (Retellings.holds(memory)) {
      this.retellings.add(memory);
      return;
    }
    this.search.add(memory);
    this.standing.add(memory);
  }
}
