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
  revoked: "bad",
  pinned: "info",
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

interface HeadingProps {
  readonly title: string;
  readonly action?: ComponentChildren;
  readonly children: ComponentChildren;
}

export function Heading({ title, action, children }: HeadingProps): JSX.Element {
  return (
    <header class="heading title">
      <div>
        <h1>{title}</h1>
        <p>{children}</p>
      </div>
      {action}
    </header>
  );
}
