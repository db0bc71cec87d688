import type { ComponentChildren, JSX } from "preact";
import { type Loaded, type Paged, useAction } from "../loading.ts";

export function Problem({ error, retry }: { error?: Error; retry?: () => void }): JSX.Element | null {
  if (!error) return null;
  return (
    <div class="problem" role="alert">
      <span>{error.message}</span>
      {retry && (
        <button type="button" onClick={retry}>
          Try again
        </button>
      )}
    </div>
  );
}

export function Empty({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <div class="empty">
      <strong>{title}</strong>
      <p>{children}</p>
    </div>
  );
}

/** Shows a value once it has loaded, and until then that it is loading or why it failed. */
export function When<T>({
  loaded,
  children,
}: {
  loaded: Loaded<T>;
  children: (value: T) => ComponentChildren;
}): JSX.Element {
  if (loaded.error) return <Problem error={loaded.error} retry={loaded.retry} />;
  if (loaded.value === undefined)
    return (
      <p class="loading" role="status">
        Loading…
      </p>
    );
  return <div aria-busy={loaded.isLoading}>{children(loaded.value)}</div>;
}

export function More<T>({ pages }: { pages: Paged<T> }): JSX.Element | null {
  const action = useAction();
  if (!pages.value?.nextCursor) return null;
  return (
    <div class="more">
      <button type="button" disabled={action.isBusy} onClick={() => action.run(pages.more)}>
        Show more
      </button>
      <Problem error={action.error} />
    </div>
  );
}
