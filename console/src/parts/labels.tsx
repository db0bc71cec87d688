import type { ComponentChildren, JSX } from "preact";

const TONES: Readonly<Record<string, string>> = {
  current: "good",
  control: "good",
  intact: "good",
  bound: "info",
  disputed: "warn",
  held: "warn",
  "rolled-back": "warn",
  rejected: "bad",
  erased: "bad",
  broken: "bad",
};

export function Badge({ children }: { children: string }): JSX.Element {
  return <span class={`badge ${TONES[children] ?? ""}`}>{children}</span>;
}

/** Small facts in a row. Each is isolated, so that stored text cannot reorder its neighbours. */
export function Facts({ of }: { of: readonly (string | false | undefined)[] }): JSX.Element {
  return (
    <span class="facts">
      {of.filter(Boolean).map((fact) => (
        <bdi key={fact}>{fact}</bdi>
      ))}
    </span>
  );
}

export function Heading({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <header class="heading">
      <h1>{title}</h1>
      <p>{children}</p>
    </header>
  );
}
