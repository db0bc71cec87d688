import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

export type Params = Readonly<Record<string, string | undefined>>;

/** Everything that decides what is on screen is in the address, so that it can be shared. The key never is. */
export interface Route {
  readonly view: string;
  readonly params: Params;
}

function currentRoute(): Route {
  const [, view = "", query = ""] = /^#\/([^?]*)\??(.*)$/.exec(location.hash) ?? [];
  return { view: view || "profile", params: Object.fromEntries(new URLSearchParams(query)) };
}

export function addressOf(view: string, params: Params): string {
  const query = new URLSearchParams(Object.entries(params).flatMap(([name, value]) => (value ? [[name, value]] : [])));
  return `#/${view}${query.size > 0 ? `?${query}` : ""}`;
}

/** This view's address, with some parameters changed. */
export function addressWith(changes: Params): string {
  const { view, params } = currentRoute();
  return addressOf(view, { ...params, ...changes });
}

/** For changes too small to be a step of the back button. */
export function setParams(changes: Params): void {
  location.replace(addressWith(changes));
}

/** For a form whose defaults come from the address. It follows Back, and keeps its focus. */
export function useAddressForm(values: readonly unknown[]): RefObject<HTMLFormElement | null> {
  const form = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => form.current?.reset(), values);
  return form;
}

export function useRoute(): Route {
  const [route, setRoute] = useState(currentRoute);
  useEffect(() => {
    const follow = (): void => setRoute(currentRoute());
    addEventListener("hashchange", follow);
    follow();
    return () => removeEventListener("hashchange", follow);
  }, []);
  return route;
}
