import { useLayoutEffect } from "preact/hooks";

export function useKeys(actions: Readonly<Record<string, () => void>>): void {
  useLayoutEffect(() => {
    function press(event: KeyboardEvent): void {
      const isTyping =
        document.querySelector("dialog") ||
        (event.target as Element).closest("textarea, select, input:not([type=checkbox])");
      // A key held down must not approve a whole queue unseen.
      if (isTyping || event.repeat || event.ctrlKey || event.metaKey || event.altKey || !actions[event.key]) return;
      event.preventDefault();
      actions[event.key]?.();
    }
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
}
