import type { JSX } from "preact";
import { Heading } from "../../parts/labels.tsx";
import { addressOf } from "../../route.ts";
import type { ViewProps } from "../../session.ts";
import { Candidates } from "./candidates.tsx";
import { Erasures } from "./erasures.tsx";

const TABS = [
  {
    name: "candidates",
    title: "Candidates",
    about: "What the gate would not trust on its own. None of it is recalled until someone approves it.",
    Component: Candidates,
  },
  {
    name: "erasures",
    title: "Erasure requests",
    about: "What agents have asked to erase. All of it is recalled as before until someone approves.",
    Component: Erasures,
  },
] as const;

export function Review(props: ViewProps): JSX.Element {
  const { subject, params } = props;
  const open = TABS.find(({ name }) => name === params.tab) ?? TABS[0];
  return (
    <>
      <Heading title="Review">{open.about}</Heading>
      <nav class="tabs" aria-label="What waits">
        {TABS.map(({ name, title }) => (
          <a
            key={name}
            href={addressOf("review", { subject, tab: name, only: params.only })}
            aria-current={name === open.name ? "page" : undefined}
          >
            {title}
          </a>
        ))}
      </nav>
      <open.Component {...props} />
    </>
  );
}
