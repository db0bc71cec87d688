import { styleText } from "node:util";
import type { Notice } from "../../domain/notice.ts";

/** Control characters, and the marks that reorder text. Either would let stored text drive or disguise the terminal. */
const UNSAFE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

function escaped(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** Text from the store, made safe to show on one line. */
export function plain(text: string): string {
  return text.replace(/\s+/g, " ").replace(UNSAFE, escaped);
}

/** Like `plain`, but lines stay lines. */
export function plainLines(text: string): string {
  return text.replace(UNSAFE, (character) => (character === "\n" ? character : escaped(character)));
}

export function paint(style: "bold" | "dim" | "green" | "yellow" | "red", text: string): string {
  return process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, text) : text;
}

export function megabytes(bytes: number): string {
  return `${(bytes / 1e6).toFixed(1)} MB`;
}

export function print(text: string): void {
  clearProgress();
  if (text !== "") process.stdout.write(`${text}\n`);
}

export function printJson(value: unknown): void {
  print(plainLines(JSON.stringify(value, null, 2)));
}

/** Prints to standard error, so that the text reaches the person and stays out of a pipe. */
export function remark(text: string): void {
  clearProgress();
  process.stderr.write(`${plainLines(text)}\n`);
}

/** Quick work shows no progress at all, and a log gets a line now and then. */
const PROGRESS_EVERY_MS = process.stderr.isTTY ? 200 : 5000;
let progressShownAt = 0;
let running: { task: string; done: number } | undefined;
let isProgressOnScreen = false;

function clearProgress(): void {
  if (isProgressOnScreen) process.stderr.write("\r\x1b[2K");
  isProgressOnScreen = false;
}

export function showNotice(notice: Notice): void {
  if (notice.type === "warning") remark(`Warning: ${notice.message}`);
  else showProgress(notice);
}

function showProgress({ task, unit, done, total }: Extract<Notice, { type: "progress" }>): void {
  const hasJustBegun = running?.task !== task || done < running.done;
  running = { task, done };
  if (hasJustBegun) progressShownAt = performance.now();
  if (performance.now() - progressShownAt < PROGRESS_EVERY_MS) return;
  progressShownAt = performance.now();
  const amount = (number: number): string => (unit === "bytes" ? megabytes(number) : number.toLocaleString("en"));
  const line = `${plain(task)}: ${amount(done)}${total ? ` of ${amount(total)}` : ""}`;
  clearProgress();
  isProgressOnScreen = Boolean(process.stderr.isTTY);
  process.stderr.write(isProgressOnScreen ? line.slice(0, process.stderr.columns - 1) : `${line}\n`);
}
