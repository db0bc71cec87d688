import { MemvouchError } from "../../domain/errors.ts";

const LARGEST_TIMER_MS = 2 ** 31 - 1;

/** Checks an option that counts something. */
export function wholeNumber(option: string, value: number): number {
  if (Number.isInteger(value) && value >= 1 && value <= LARGEST_TIMER_MS) return value;
  throw new MemvouchError(
    "INVALID_INPUT",
    `${option} must be a whole number from 1 to ${LARGEST_TIMER_MS}, not ${value}.`,
  );
}
