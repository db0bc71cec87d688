import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Decisions, MemoryDetail, QueuedMemory } from "../../../../src/index.ts";
import { count, speaker } from "../../format.ts";
import { announceChange, useAction, useIsSeen, useLoad } from "../../loading.ts";
import { Dialog, WordingDialog } from "../../parts/dialog.tsx";
import { MemorySummary } from "../../parts/memory.tsx";
import { Problem } from "../../parts/states.tsx";
import { addressWith, setParams } from "../../route.ts";
import type { ViewProps } from "../../session.ts";
import { Case } from "./case.tsx";
import { useKeys } from "./keys.ts";

type Verdict = "approved" | "rejected";

export interface Outcome {
  readonly done?: string;
  readonly failures: readonly string[];
}

function outcomeOf(verdict: Verdict, chosen: readonly QueuedMemory[], { decided, failed }: Decisions): Outcome {
  const what = decided.length === 1 ? `“${decided[0]?.text}”` : `${count(decided.length, "candidate")}.`;
  return {
    done: decided.length > 0 ? `${verdict === "approved" ? "Approved" : "Rejected"} ${what}` : undefined,
    failures: failed.map(
      (failure) => `Not ${verdict}: “${chosen.find(({ id }) => id === failure.id)?.text}” ${failure.message}`,
    ),
  };
}

interface QueueProps extends ViewProps {
  readonly items: readonly QueuedMemory[];
  readonly isStale: boolean;
  readonly report: JSX.Element;
  readonly more: JSX.Element;
  onDecided(outcome: Outcome): void;
}

export function Queue({ session, params, items, isStale, report, more, onDecided }: QueueProps): JSX.Element {
  const [ticked, setTicked] = useState<readonly QueuedMemory[]>([]);
  const [dialog, setDialog] = useState<"edit" | "approve">();
  const [decisions, setDecisions] = useState(0);
  const action = useAction();
  const list = useRef<HTMLUListElement>(null);

  // The open candidate changes only at the reviewer's hand, and stays if someone else decides it.
  const last = useRef<QueuedMemory>(undefined);
  const listed = items.find(({ id }) => id === params.id);
  const open = listed ?? (last.current?.id === params.id ? last.current : undefined) ?? (items[0] as QueuedMemory);
  last.current = open;
  useEffect(() => {
    if (!isStale && params.id !== open.id) setParams({ id: open.id });
  }, [isStale, params.id, open.id]);
  // On a narrow screen the candidate is above the queue, and may be out of sight when a row is chosen.
  useEffect(() => document.querySelector(".review > .detail")?.scrollIntoView({ block: "nearest" }), [open.id]);
  const scope = session.memory.scope({ subject: open.subject });
  const loaded = useLoad(
    async (): Promise<MemoryDetail> =>
      (await scope.get(open.id)) ?? Promise.reject(new Error("This candidate has been erased.")),
    [open.id],
  );
  const detail = loaded.value?.id === open.id ? loaded.value : undefined;

  const chosen = ticked.length > 0 ? ticked : [open];
  const isWaiting = ticked.length > 0 || (detail?.status === "held" && params.id === open.id);
  const isSeen = useIsSeen(isWaiting && `${decisions} ${open.id} ${detail?.conflicts.map(({ id }) => id)}`);
  const mayDecide = session.may("review.decide");
  const canDecide = mayDecide && isSeen && !action.isBusy;
  const canEdit = canDecide && ticked.length === 0;
  const isTicked = ({ id }: QueuedMemory): boolean => ticked.some((other) => other.id === id);
  const index = items.findIndex(({ id }) => id === open.id);

  function move(step: number): void {
    const next = index < 0 ? 0 : Math.min(items.length - 1, Math.max(0, index + step));
    setParams({ id: items[next]?.id });
    list.current?.children[next]?.querySelector("a")?.focus();
  }
  function toggle(memory: QueuedMemory): void {
    setTicked(isTicked(memory) ? ticked.filter(({ id }) => id !== memory.id) : [...ticked, memory]);
  }
  function finish(outcome: Outcome): void {
    const rest = [...items.slice(Math.max(0, index)), ...items.toReversed()];
    setParams({ id: rest.find(({ id }) => !chosen.some((other) => other.id === id))?.id });
    setTicked([]);
    setDecisions(decisions + 1);
    onDecided(outcome);
  }
  async function send(verdict: Verdict): Promise<void> {
    const [subject, ...others] = new Set(chosen.map((memory) => memory.subject));
    const options = { verdict, ids: chosen.map(({ id }) => id), subject: others.length > 0 ? undefined : subject };
    finish(outcomeOf(verdict, chosen, await session.memory.review.decide({ ...options, reviewer: session.name })));
  }
  function decide(verdict: Verdict): void {
    if (!canDecide) return;
    // Ticked rows may be cut short or out of sight.
    if (verdict === "approved" && ticked.length > 0) setDialog("approve");
    else void action.run(() => send(verdict).finally(announceChange));
  }
  async function edit(text: string): Promise<void> {
    const edited = await scope.review.edit(open.id, text, { reviewer: session.name });
    finish({ done: `Approved “${edited.text}”`, failures: [] });
  }
  const actions = {
    j: () => move(1),
    k: () => move(-1),
    x: () => index >= 0 && toggle(open),
    a: () => decide("approved"),
    r: () => decide("rejected"),
    e: () => canEdit && setDialog("edit"),
  };
  useKeys(actions);

  const amount = ticked.length > 0 ? ` ${ticked.length}` : "";
  return (
    <>
      <div class="decisions">
        <div class="toolbar spread">
          <div class="actions">
            <button type="button" class="primary" aria-disabled={!canDecide} aria-keyshortcuts="a" onClick={actions.a}>
              Approve{amount}
            </button>
            <button type="button" aria-disabled={!canEdit} aria-keyshortcuts="e" onClick={actions.e}>
              Edit
            </button>
            <button type="button" class="risky" aria-disabled={!canDecide} aria-keyshortcuts="r" onClick={actions.r}>
              Reject{amount}
            </button>
          </div>
          {mayDecide ? (
            <p class="hint keys">
              <kbd>j</kbd> <kbd>k</kbd> move, <kbd>x</kbd> select, <kbd>a</kbd> approve, <kbd>e</kbd> edit, <kbd>r</kbd>{" "}
              reject
            </p>
          ) : (
            <p class="hint">Deciding takes a reviewer or admin key.</p>
          )}
        </div>
        {report}
        <Problem error={action.error} />
      </div>
      <div class="split review">
        <section class="card flush" aria-label="Queue">
          <label class="tick all">
            <input
              type="checkbox"
              checked={items.every(isTicked)}
              onChange={({ currentTarget }) => setTicked(currentTarget.checked ? items : [])}
            />
            Select the {items.length} shown
          </label>
          <ul ref={list} class="rows">
            {items.map((memory) => (
              <li key={memory.id} class="tick">
                <input
                  type="checkbox"
                  aria-label={`Select: ${memory.text}`}
                  checked={isTicked(memory)}
                  onChange={() => toggle(memory)}
                />
                <a class="row" href={addressWith({ id: memory.id })} aria-current={memory.id === open.id}>
                  <bdi class="facts">For {memory.subject}</bdi>
                  <MemorySummary memory={memory} />
                </a>
              </li>
            ))}
          </ul>
          {more}
        </section>
        <Case subject={open.subject} loaded={{ ...loaded, value: detail }} />
      </div>
      {dialog === "edit" && (
        <WordingDialog
          title="Edit and approve"
          confirm="Approve this wording"
          text={open.text}
          hint={`Your wording is promoted in its place, and marked with your name. It keeps the source (${open.sources[0] && speaker(open.sources[0])}) and its trust.`}
          onSave={edit}
          onClose={() => setDialog(undefined)}
        />
      )}
      {dialog === "approve" && (
        <Dialog
          title={`Approve ${count(ticked.length, "candidate")}`}
          confirm="Approve these"
          onConfirm={() => send("approved")}
          onClose={() => setDialog(undefined)}
        >
          <ul class="rows">
            {ticked.map((memory) => (
              <li key={memory.id} class="row">
                <bdi class="facts">For {memory.subject}</bdi>
                <MemorySummary memory={memory} />
              </li>
            ))}
          </ul>
        </Dialog>
      )}
    </>
  );
}
