import type { JSX } from "preact";
import type { ChangeReport, ForgetTarget, ScopedMemory } from "../../../src/index.ts";
import { count } from "../format.ts";
import { useLoad } from "../loading.ts";
import { Dialog } from "./dialog.tsx";
import { Badge } from "./labels.tsx";
import { When } from "./states.tsx";

const CHANGES_SHOWN = 50;

interface UndoProps {
  readonly title: string;
  readonly confirm: string;
  undo(dryRun: boolean): Promise<ChangeReport>;
  onClose(): void;
}

/** Shows what a revocation or rollback would change, from its dry run. */
export function UndoPreview({ undo, ...dialog }: UndoProps): JSX.Element {
  const preview = useLoad(() => undo(true), [], { followsChanges: false });
  return (
    <Dialog {...dialog} isReady={preview.value !== undefined} onConfirm={() => undo(false)}>
      <When loaded={preview}>
        {({ changes }) => (
          <>
            <p>{count(changes.length, "memory", "memories")} would change. The evidence stays on the ledger.</p>
            <ul class="rows">
              {changes.slice(0, CHANGES_SHOWN).map(({ id, text, from = "new", to = "gone" }) => (
                <li key={id} class="row">
                  <bdi class="text">{text || "(withheld by policy)"}</bdi>
                  <span>
                    <Badge>{from}</Badge> → <Badge>{to}</Badge>
                  </span>
                </li>
              ))}
            </ul>
          </>
        )}
      </When>
    </Dialog>
  );
}

interface EraseProps {
  readonly title: string;
  readonly scope: ScopedMemory;
  readonly target: ForgetTarget;
  onErased?(): void;
  onClose(): void;
}

export function ErasePreview({ scope, target, onErased, ...dialog }: EraseProps): JSX.Element {
  const preview = useLoad(() => scope.forget({ ...target, dryRun: true }), [], { followsChanges: false });
  return (
    <Dialog
      {...dialog}
      confirm="Erase for good"
      isDestructive
      isReady={preview.value !== undefined}
      onConfirm={() => scope.forget(target).then(onErased)}
    >
      <When loaded={preview}>
        {({ memories, evidence }) => (
          <p>
            This erases <strong>{count(memories, "memory", "memories")}</strong> from{" "}
            <strong>{count(evidence, "message")}</strong>, counting all that derives from them. It cannot be undone.
          </p>
        )}
      </When>
    </Dialog>
  );
}
