import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { announceChange, useAction } from "../loading.ts";
import { Problem } from "./states.tsx";

interface DialogProps {
  readonly title: string;
  readonly confirm: string;
  readonly isDestructive?: boolean;
  readonly isReady?: boolean;
  readonly children: ComponentChildren;
  onConfirm(form: FormData): Promise<unknown>;
  onClose(): void;
}

/** Asks before a change, makes it, and shows its error in place. */
export function Dialog({
  title,
  confirm,
  isDestructive,
  isReady = true,
  children,
  onConfirm,
  onClose,
}: DialogProps): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const action = useAction();
  useLayoutEffect(() => dialog.current?.showModal(), []);
  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const form = new FormData(event.target as HTMLFormElement);
    void action.run(async () => {
      await onConfirm(form);
      dialog.current?.close();
      announceChange();
    });
  }
  return (
    <dialog ref={dialog} aria-labelledby="dialog-title" onClose={onClose}>
      <form onSubmit={submit}>
        <h2 id="dialog-title">{title}</h2>
        {children}
        <Problem error={action.error} />
        <div class="actions end">
          <button type="button" onClick={() => dialog.current?.close()}>
            Cancel
          </button>
          <button type="submit" class={isDestructive ? "danger" : "primary"} disabled={!isReady || action.isBusy}>
            {confirm}
          </button>
        </div>
      </form>
    </dialog>
  );
}

interface RewordProps extends Pick<DialogProps, "title" | "confirm" | "onClose"> {
  readonly text: string;
  readonly hint: string;
  onSave(text: string): Promise<unknown>;
}

export function Reword({ text, hint, onSave, ...dialog }: RewordProps): JSX.Element {
  return (
    <Dialog {...dialog} onConfirm={(form) => onSave(String(form.get("text")))}>
      <label>
        Wording
        <textarea name="text" rows={3} required defaultValue={text} />
      </label>
      <p class="hint">{hint}</p>
    </Dialog>
  );
}
