import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { ListedMemory } from "../../../../src/index.ts";
import { count } from "../../format.ts";
import { announceChange, useAction, usePages } from "../../loading.ts";
import { Reword } from "../../parts/dialog.tsx";
import { Heading } from "../../parts/labels.tsx";
import { MemorySummary } from "../../parts/memory.tsx";
import { Empty, More, Problem, When } from "../../parts/states.tsx";
import { addressWith, setParams } from "../../route.ts";
import type { ViewProps } from "../../session.ts";
import { Case } from "./case.tsx";

export function Review(props: ViewProps): JSX.Element {
  const pages = usePages((cursor) => props.scope.review.list({ cursor }), []);
  const [outcome, setOutcome] = useState("");
  return (
    <>
      <Heading title="Review">
        What the gate would not trust on its own. None of it is recalled until someone approves it.
      </Heading>
      <When loaded={pages}>
        {({ items }) =>
          items.length === 0 ? (
            <Empty title="Nothing waits for review">
              Claims from web pages, mail, tools and agents come here when they need a person's word.
            </Empty>
          ) : (
            <Queue
              {...props}
              items={items}
              isStale={pages.isLoading}
              more={<More pages={pages} />}
              onDecided={setOutcome}
            />
          )
        }
      </When>
      <p class="hint" role="status">
        {outcome}
      </p>
    </>
  );
}

interface QueueProps extends ViewProps {
  readonly items: readonly ListedMemory[];
  readonly isStale: boolean;
  readonly more: JSX.Element;
  onDecided(outcome: string): void;
}

function Queue({ session, scope, params, items, isStale, more, onDecided }: QueueProps): JSX.Element {
  const [ticks, setTicks] = useState<ReadonlySet<string>>(new Set());
  const [isEditing, setEditing] = useState(false);
  const action = useAction();
  const index = Math.max(
    0,
    items.findIndex(({ id }) => id === params.id),
  );
  const open = items[index] as ListedMemory;
  const ticked = items.filter(({ id }) => ticks.has(id));
  const chosen = ticked.length > 0 ? ticked : [open];
  const mayDecide = session.may("review.approve");
  const by = { reviewer: session.name };

  const move = (step: number): void => setParams({ id: (items[index + step] ?? open).id });
  const toggle = (id: string): void =>
    setTicks(new Set(ticks.has(id) ? [...ticks].filter((other) => other !== id) : [...ticks, id]));
  function decide(verdict: "approve" | "reject"): void {
    if (!mayDecide || isStale) return;
    void action.run(async () => {
      try {
        for (const { id } of chosen) await scope.review[verdict](id, by);
        onDecided(`${verdict === "approve" ? "Approved" : "Rejected"} ${count(chosen.length, "candidate")}.`);
        setParams({ id: items.slice(index).find((item) => !chosen.includes(item))?.id });
      } finally {
        announceChange();
      }
    });
  }
  useKeys({
    j: () => move(1),
    k: () => move(-1),
    x: () => toggle(open.id),
    a: () => decide("approve"),
    r: () => decide("reject"),
    e: () => setEditing(mayDecide),
  });

  const amount = ticked.length > 0 ? ` ${ticked.length}` : "";
  return (
    <>
      <div class="toolbar spread">
        <div class="actions">
          <button
            type="button"
            class="primary"
            disabled={!mayDecide}
            aria-keyshortcuts="a"
            onClick={() => decide("approve")}
          >
            Approve{amount}
          </button>
          <button
            type="button"
            disabled={!mayDecide || ticked.length > 0}
            aria-keyshortcuts="e"
            onClick={() => setEditing(true)}
          >
            Edit
          </button>
          <button
            type="button"
            class="risky"
            disabled={!mayDecide}
            aria-keyshortcuts="r"
            onClick={() => decide("reject")}
          >
            Reject{amount}
          </button>
        </div>
        <p class="hint">
          {mayDecide ? (
            <>
              <kbd>j</kbd> <kbd>k</kbd> move, <kbd>x</kbd> select, <kbd>a</kbd> approve, <kbd>e</kbd> edit, <kbd>r</kbd>{" "}
              reject
            </>
          ) : (
            "Deciding takes a reviewer or admin key."
          )}
        </p>
      </div>
      <Problem error={action.error} />
      <div class="split review">
        <section class="card flush" aria-label="Queue">
          <label class="tick all">
            <input
              type="checkbox"
              checked={ticked.length === items.length}
              onChange={({ currentTarget }) =>
                setTicks(new Set(currentTarget.checked ? items.map(({ id }) => id) : []))
              }
            />
            Select all {items.length}
          </label>
          <ul class="rows">
            {items.map((memory) => (
              <li key={memory.id} class="tick">
                <input
                  type="checkbox"
                  aria-label={`Select: ${memory.text}`}
                  checked={ticks.has(memory.id)}
                  onChange={() => toggle(memory.id)}
                />
                <a class="row" href={addressWith({ id: memory.id })} aria-current={memory === open}>
                  <MemorySummary memory={memory} />
                </a>
              </li>
            ))}
          </ul>
          {more}
        </section>
        <Case key={open.id} scope={scope} id={open.id} />
      </div>
      {isEditing && (
        <Reword
          title="Edit and approve"
          confirm="Approve this wording"
          text={open.text}
          hint="Your wording is promoted in its place, and cites the original."
          onSave={(text) => scope.review.edit(open.id, text, by)}
          onClose={() => setEditing(false)}
        />
      )}
    </>
  );
}

function useKeys(actions: Readonly<Record<string, () => void>>): void {
  useLayoutEffect(() => {
    function press(event: KeyboardEvent): void {
      const isTyping = (event.target as Element).closest("dialog, textarea, select, input:not([type=checkbox])");
      // A key held down must not approve a whole queue unseen.
      if (isTyping || event.repeat || event.ctrlKey || event.metaKey || event.altKey || !actions[event.key]) return;
      event.preventDefault();
      actions[event.key]?.();
    }
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
}
