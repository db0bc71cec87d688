import type { ComponentChildren, JSX } from "preact";
import { announceChange } from "../loading.ts";
import { addressWith, useAddressForm } from "../route.ts";

/** A toolbar that starts with a search box, whose words are the address's `q`. */
export function SearchBar({ q, children }: { q?: string; children: ComponentChildren }): JSX.Element {
  const form = useAddressForm([q]);
  function search(event: SubmitEvent): void {
    event.preventDefault();
    location.assign(
      addressWith({ q: String(new FormData(event.target as HTMLFormElement).get("q")).trim(), id: undefined }),
    );
    announceChange();
  }
  return (
    <div class="toolbar">
      <form ref={form} class="wide" onSubmit={search}>
        <label>
          Search
          <input name="q" type="search" defaultValue={q ?? ""} placeholder="Words or a name" />
        </label>
      </form>
      {children}
    </div>
  );
}
