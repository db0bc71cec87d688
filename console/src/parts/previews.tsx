import type { ComponentChildren, JSX } from "preact";
import type { Change, ChangeReport, ForgetTarget, MemvouchError, ScopedMemory } from "../../../src/index.ts";
import { count } from "../format.ts";
import { useLoad } from "../loading.ts";
import { Dialog } from "./dialog.tsx";
import { Badge } from "./labels.tsx";
import { When } from "./states.tsx";

const CHANGES_SHOWN = 1000;

const ENTRIES: Readonly<Record<string, readonly [one: string, many?: string]>> = {
  evidence: ["message"],
  feedback: ["feedback label"],
  review: ["decision of a reviewer", "decisions of reviewers"],
  pin: ["change of a pin", "changes of pins"],
  shelving: ["move between shelves", "moves between shelves"],
  edition: ["edition of a document", "editions of documents"],
};

interface PreviewProps<Report> {
  readonly title: string;
  readonly confirm: string;
  readonly isDestructive?: boolean;
  preview(): Promise<Report>;
  carryOut(ifSeq?: number): Promise<unknown>;
  children(report: Report): ComponentChildren;
  onClose(): void;
}

/** Does exactly what it showed. If the store has moved on, it does nothing and shows the new preview. */
function Preview<Report extends { seq?: number }>({
  preview,
  carryOut,
  children,
  ...dialog
}: PreviewProps<Report>): JSX.Element {
  const report = useLoad(preview, [], { followsChanges: false });
  function renew(error: MemvouchError): never {
    if (error.code !== "CONFLICT") throw error;
    report.retry();
    throw new Error("Nothing was done, as this subject's memory changed after the preview. Above is the new one.");
  }
  return (
    <Dialog
      {...dialog}
      shown={!report.isLoading && (report.value ?? false)}
      onConfirm={() => carryOut(report.value?.seq).catch(renew)}
    >
      <When loaded={report}>{children}</When>
    </Dialog>
  );
}

function Changes({
  title,
  changes,
  total = changes.length,
}: {
  title: string;
  changes: Change[];
  total?: number;
}): JSX.Element | null {
  const shown = changes.slice(0, CHANGES_SHOWN);
  if (total === 0) return null;
  return (
    <section aria-label={title}>
      <h3>{title}</h3>
      <ul class="rows">
        {shown.map(({ id, text, from, to }) => (
          <li key={id} class="row">
            <bdi>{text || "(withheld by policy)"}</bdi>
            <span>
              <Badge>{from ?? "new"}</Badge> → <Badge>{to ?? "erased"}</Badge>
            </span>
          </li>
        ))}
      </ul>
      {total > shown.length && <p class="hint">And {count(total - shown.length, "other")}.</p>}
    </section>
  );
}

interface UndoProps extends Pick<PreviewProps<unknown>, "title" | "confirm" | "onClose"> {
  undo(options: { dryRun?: boolean; ifSeq?: number }): Promise<ChangeReport>;
}

/** For a revocation or a rollback. */
export function UndoPreview({ undo, ...dialog }: UndoProps): JSX.Element {
  return (
    <Preview {...dialog} preview={() => undo({ dryRun: true })} carryOut={(ifSeq) => undo({ ifSeq })}>
      {({ changes, undone = {} }) => {
        const entries = Object.entries(undone).map(([type, number]) =>
          count(number, ...(ENTRIES[type] ?? ([type] as const))),
        );
        return (
          <>
            <p>
              {count(changes.length, "memory", "memories")} would change.{" "}
              {entries.length > 0 && `This undoes ${entries.join(", ")}. `}
              The evidence stays on the ledger.
            </p>
            <Changes title="What becomes current" changes={changes.filter(({ to }) => to === "current")} />
            <Changes title="What goes or changes" changes={changes.filter(({ to }) => to !== "current")} />
          </>
        );
      }}
    </Preview>
  );
}

interface EraseProps extends Pick<PreviewProps<unknown>, "title" | "onClose"> {
  readonly scope: ScopedMemory;
  readonly target: ForgetTarget;
  /** False for a key that may not read a preview's quotations. */
  readonly quotes?: boolean;
  /** Carries it out in place of `forget`. */
  erase?(ifSeq?: number): Promise<unknown>;
  onErased?(): void;
}

export function ErasePreview({ scope, target, quotes = true, erase, onErased, ...dialog }: EraseProps): JSX.Element {
  return (
    <Preview
      {...dialog}
      confirm="Erase for good"
      isDestructive
      preview={() => scope.forget({ ...target, dryRun: true, preview: quotes })}
      carryOut={(ifSeq) => (erase?.(ifSeq) ?? scope.forget({ ...target, ifSeq })).then(onErased)}
    >
      {({ memories, evidence, changes = [] }) => (
        <>
          <p>
            This erases <strong>{count(memories, "memory", "memories")}</strong> from{" "}
            <strong>{count(evidence, "message")}</strong>, counting all that derives from them. It cannot be undone.
          </p>
          <Changes title="What changes as a result" changes={changes.filter(({ to }) => to)} />
          {quotes && <Changes title="What goes" changes={changes.filter(({ to }) => !to)} total={memories} />}
        </>
      )}
    </Preview>
  );
}
