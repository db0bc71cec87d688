import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { announceChange, useAction, useIsSeen } from "../loading.ts";
import { Problem } from "./states.tsx";

interface DialogProps {
  readonly title: string;
  readonly confirm: string;
  readonly isDestructive?: boolean;
  /** What is being confirmed, or false while that loads. When it changes, the button waits until it can have been seen. */
  readonly shown?: unknown;
  readonly children: ComponentChildren;
  onConfirm(form: FormData): Promise<unknown>;
  onClose(): void;
}

/** Asks before a change, makes it, and shows its error in place. */
export function Dialog({
  title,
  confirm,
  isDestructive,
  shown = true,
  children,
  onConfirm,
  onClose,
}: DialogProps): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const action = useAction();
  const hasTried = useRef(false);
  const isReady = useIsSeen(shown) && !action.isBusy;
  useLayoutEffect(() => dialog.current?.showModal(), []);
  function submit(event: SubmitEvent): void {
    event.preventDefault();
    if (!isReady) return;
    const form = new FormData(event.target as HTMLFormElement);
    hasTried.current = true;
    void action.run(async () => {
      await onConfirm(form);
      // It may have been closed while this ran.
      if (dialog.current?.open) dialog.current.close();
      else announceChange();
    });
  }
  // Also after a refusal, which means that what is behind the dialog is out of date.
  function close(): void {
    if (hasTried.current) announceChange();
    onClose();
  }
  return (
    <dialog ref={dialog} aria-labelledby="dialog-title" onClose={close}>
      <form onSubmit={submit}>
        <h2 id="dialog-title">{title}</h2>
        {children}
        <Problem error={action.error} />
        <div class="actions end">
          <button type="button" onClick={() => dialog.current?.close()}>
            Cancel
          </button>
          <button type="submit" class={isDestructive ? "danger" : "primary"} aria-disabled={!isReady}>
            {confirm}
          </button>
        </div>
      </form>
    </dialog>
  );
}

interface WordingProps extends Pick<DialogProps, "title" | "confirm" | "onClose"> {
  readonly text?: string;
  readonly hint: string;
  /** Further fields. */
  readonly children?: ComponentChildren;
  onSave(text: string, form: FormData): Promise<unknown>;
}

export function WordingDialog({ text, hint, children, onSave, ...dialog }: WordingProps): JSX.Element {
  async function save(form: FormData): Promise<unknown> {
    const wording = String(form.get("text")).trim();
    if (!wording) throw new Error("The wording is empty. Write something first.");
    return onSave(wording, form);
  }
  return (
    <Dialog {...dialog} onConfirm={save}>
      <label>
        Wording
        <textarea name="text" rows={3} required defaultValue={text} />
      </label>
      <p class="hint">{hint}</p>
      {children}
    </Dialog>
  );
}
