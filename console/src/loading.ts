import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Page } from "../../src/index.ts";

const CHANGED = "memvouch:changed";
const TIME_TO_SEE_MS = 500;

/** Makes everything on screen load again. */
export function announceChange(): void {
  dispatchEvent(new Event(CHANGED));
}

export interface Loaded<T> {
  /** The last value stays while the next loads, so that the page does not flash. */
  readonly value?: T;
  readonly error?: Error;
  readonly isLoading: boolean;
  retry(): void;
}

export function useLoad<T>(
  load: () => Promise<T>,
  inputs: readonly unknown[],
  { followsChanges = true } = {},
): Loaded<T> {
  const [state, setState] = useState<Omit<Loaded<T>, "retry">>({ isLoading: true });
  const [round, setRound] = useState(0);
  const retry = (): void => setRound((count) => count + 1);
  useEffect(() => {
    let isWanted = true;
    setState(({ value }) => ({ value, isLoading: true }));
    load().then(
      (value) => isWanted && setState({ value, isLoading: false }),
      (error) => isWanted && setState({ error, isLoading: false }),
    );
    if (followsChanges) addEventListener(CHANGED, retry);
    return () => {
      isWanted = false;
      removeEventListener(CHANGED, retry);
    };
  }, [...inputs, round]);
  return { ...state, retry };
}

export interface Paged<T> extends Loaded<Page<T>> {
  more(): Promise<void>;
}

/** Loads a first page, and further ones on request. After a change it loads as many as were shown. */
export function usePages<T>(load: (cursor?: string) => Promise<Page<T>>, inputs: readonly unknown[]): Paged<T> {
  const shown = useMemo(() => ({ pages: 1 }), inputs);
  async function extended({ items, nextCursor }: Page<T>): Promise<Page<T>> {
    const next = await load(nextCursor);
    return { items: [...items, ...next.items], nextCursor: next.nextCursor };
  }
  const first = useLoad(async () => {
    let page = await load();
    for (let pages = 1; pages < shown.pages && page.nextCursor; pages++) page = await extended(page);
    return page;
  }, inputs);
  const [longer, setLonger] = useState<{ from?: Page<T>; page: Page<T> }>();
  const value = longer && longer.from === first.value ? longer.page : first.value;
  async function more(): Promise<void> {
    if (value) setLonger({ from: first.value, page: await extended(value) });
    shown.pages += 1;
  }
  return { ...first, value, more };
}

/** Whether something has been on screen for long enough that a key or a click can be meant for it. */
export function useIsSeen(shown: unknown): boolean {
  const [seen, setSeen] = useState<unknown>();
  useEffect(() => {
    setSeen(undefined);
    const timer = setTimeout(() => setSeen(shown), TIME_TO_SEE_MS);
    return () => clearTimeout(timer);
  }, [shown]);
  return Boolean(shown) && seen === shown;
}

export interface Action {
  readonly error?: Error;
  readonly isBusy: boolean;
  run(work: () => Promise<unknown>): Promise<void>;
}

/** Runs one thing at a time, and keeps its error. */
export function useAction(): Action {
  const [state, setState] = useState<Omit<Action, "run">>({ isBusy: false });
  const isRunning = useRef(false);
  async function run(work: () => Promise<unknown>): Promise<void> {
    if (isRunning.current) return;
    isRunning.current = true;
    setState({ isBusy: true });
    const error = await work().then(
      () => undefined,
      (thrown: Error) => thrown,
    );
    isRunning.current = false;
    setState({ error, isBusy: false });
  }
  return { ...state, run };
}
