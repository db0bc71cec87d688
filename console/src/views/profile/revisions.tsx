import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ListedMemory, Revision } from "../../../../src/index.ts";
import { usePages } from "../../loading.ts";
import { Dialog } from "../../parts/dialog.tsx";
import { MemoryLink } from "../../parts/memory.tsx";
import { More, When } from "../../parts/states.tsx";
import type { ViewProps } from "../../session.ts";

interface Choice {
  readonly memory: ListedMemory;
  readonly other: ListedMemory;
  readonly keep: "this" | "both";
}

/** The open disputes and the latest changes, each open to a person's word. */
export function Revisions({ session, subject, scope }: ViewProps): JSX.Element {
  const pages = usePages((cursor) => scope.revisions({ cursor, limit: 10 }), []);
  const [choice, setChoice] = useState<Choice>();
  const offer = (label: string, offered: Choice): JSX.Element | false =>
    session.may("resolve") && (
      <button
        type="button"
        class="quiet"
        aria-label={`${label}: ${offered.memory.text}`}
        onClick={() => setChoice(offered)}
      >
        {label}
      </button>
    );
  function pair({ relation, memory, by }: Revision): JSX.Element {
    const isDispute = relation === "disputed";
    const side = (one: ListedMemory, other: ListedMemory): JSX.Element => (
      <div class="line">
        <MemoryLink subject={subject} memory={one} />
        {isDispute && offer("This one is right", { memory: one, other, keep: "this" })}
      </div>
    );
    return (
      <li key={`${memory.id} ${by.id}`} class="revision">
        {side(memory, by)}
        {side(by, memory)}
        {memory.text !== by.text &&
          offer(isDispute ? "Both hold" : "That is wrong, both hold", { memory, other: by, keep: "both" })}
      </li>
    );
  }
  return (
    <section class="card flush" aria-label="Disputed or changed lately">
      <h2 class="title">Disputed or changed lately</h2>
      <When loaded={pages}>
        {({ items }) => (
          <ul class="rows ruled">
            {items.length === 0 && <li class="row hint">Nothing has changed, and nothing is in dispute.</li>}
            {items.map(pair)}
          </ul>
        )}
      </When>
      <More pages={pages} />
      {choice && (
        <Dialog
          title={choice.keep === "both" ? "Both hold" : "This one is right"}
          confirm="Confirm"
          onConfirm={() => scope.resolve(choice.memory.id, { other: choice.other.id, keep: choice.keep })}
          onClose={() => setChoice(undefined)}
        >
          <p>
            This holds: “<bdi>{choice.memory.text}</bdi>”
          </p>
          <p>
            {choice.keep === "both" ? "So does this" : "This no longer does"}: “<bdi>{choice.other.text}</bdi>”
          </p>
          <p class="hint">
            Your decision goes on the ledger under the name {session.name}. Nothing is erased.
            {choice.keep === "this" && " If only a part of the other is wrong, open it and correct it instead."}
          </p>
        </Dialog>
      )}
    </section>
  );
}
