const KEY = /\b(?:sk-[\w-]{20,200}|gh[pousr]_\w{30,200}|AKIA[A-Z\d]{16})\b/g;

/** Replaces secrets with a marker. */
export function redactSecrets(text: string): string {
  return text.replace(KEY, "[redacted key]");
}
