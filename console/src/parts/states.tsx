import type { ComponentChildren, JSX } from "preact";
import type { ErrorCode, MemvouchError } from "../../../src/index.ts";
import { type Loaded, type Paged, useAction } from "../loading.ts";

const PLAINLY: Partial<Record<ErrorCode, string>> = {
  UNAUTHENTICATED: "This key is unknown or revoked. Sign in with another.",
  NOT_FOUND: "It is no longer there. It may have been erased, or be closed to this key.",
  TIMED_OUT: "The server did not answer in time. Try again in a moment.",
  BUSY: "The server is busy. Try again in a moment.",
};

/** The API's messages name fields, flags and headers, and the console has none of those. */
function plainly({ code, message }: Pick<Error, "message"> & Partial<Pick<MemvouchError, "code">>): string {
  if (message.startsWith("Cannot reach the server")) return "The server is out of reach. Check that it is running.";
  const sentences = message
    .replace(/^(?:body|options|query)\.[\w.[\]]+: /, "Check what you entered: ")
    .split(/(?<=\.) /);
  return (
    (code && PLAINLY[code]) ?? sentences.filter((sentence, index) => index === 0 || !/ --\w|`/.test(sentence)).join(" ")
  );
}

export function Problem({ error, retry }: { error?: Error; retry?: () => void }): JSX.Element | null {
  if (!error) return null;
  return (
    <div class="problem" role="alert">
      <span>{plainly(error)}</span>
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
      <button type="button" aria-disabled={action.isBusy} onClick={() => action.run(pages.more)}>
        Show more
      </button>
      <Problem error={action.error} />
    </div>
  );
}
