import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { localNow } from "../../format.ts";
import { WordingDialog } from "../../parts/dialog.tsx";
import type { ViewProps } from "../../session.ts";

export function AddMemory({
  session,
  subject,
  scope,
  onAdded,
}: ViewProps & { onAdded(outcome: string[]): void }): JSX.Element | null {
  const [isOpen, setOpen] = useState(false);
  async function add(content: string): Promise<void> {
    const message = { role: "user", content, at: localNow(), origin: `console:${session.name}` } as const;
    const { promoted, held, rejected } = await scope.remember(message, { wait: true });
    onAdded([
      ...promoted.map(({ text }) => `Remembered “${text}”`),
      ...held.map(({ text, reason }) => `Held for review: “${text}” ${reason}`),
      ...rejected.map(({ text, reason }) => `Not remembered: “${text}” ${reason}`),
    ]);
  }
  // Only a key that may import may speak for the user.
  if (!session.may("import")) return null;
  return (
    <>
      <button type="button" class="primary" onClick={() => setOpen(true)}>
        Add a memory
      </button>
      {isOpen && (
        <WordingDialog
          title="Add a memory"
          confirm="Remember"
          hint={`Write it as ${subject} would say it: “I'm vegetarian.” It counts as their own words, entered by ${session.name}.`}
          onSave={add}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}
