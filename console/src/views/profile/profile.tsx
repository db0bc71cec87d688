import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ListOptions } from "../../../../src/index.ts";
import { useLoad, usePages } from "../../loading.ts";
import { Heading } from "../../parts/labels.tsx";
import { MemoryLink, PinButton } from "../../parts/memory.tsx";
import { More, When } from "../../parts/states.tsx";
import type { ViewProps } from "../../session.ts";
import { AddMemory } from "./add-memory.tsx";
import { Revisions } from "./revisions.tsx";
import { FirstMemory } from "./start.tsx";

/** As in the profile that an agent is given: the user's own word or an agent's report of it, while it holds. */
const FIRST_HAND: ListOptions = { statuses: ["current", "disputed"], shelves: ["active"], minTrust: "agent" };

export function Profile(props: ViewProps): JSX.Element {
  const { session, subject, scope } = props;
  const any = useLoad(() => scope.list({ limit: 1 }), []);
  const [outcome, setOutcome] = useState<readonly string[]>([]);
  return (
    <>
      <Heading title="Profile" action={<AddMemory {...props} onAdded={setOutcome} />}>
        What the agent knows about <bdi>{subject}</bdi> now.
      </Heading>
      <div role="status" class="outcome">
        {outcome.map((line) => (
          <p key={line}>{line}</p>
        ))}
      </div>
      <When loaded={any}>
        {({ items }) =>
          items.length === 0 ? (
            <FirstMemory session={session} subject={subject} />
          ) : (
            <div class="split">
              <div class="stack">
                <Group
                  {...props}
                  title="Rules and limits"
                  filter={{ ...FIRST_HAND, kinds: ["constraint", "instruction", "procedure"] }}
                />
                <Group {...props} title="What holds now" filter={{ ...FIRST_HAND, kinds: ["fact"] }} />
                <Group {...props} title="Tastes" filter={{ ...FIRST_HAND, kinds: ["preference"] }} />
              </div>
              <div class="stack">
                <Group
                  {...props}
                  title="Pinned"
                  filter={{ pinned: true }}
                  whenEmpty="None. A pinned memory is served with every request."
                />
                <Revisions {...props} />
              </div>
            </div>
          )
        }
      </When>
    </>
  );
}

interface GroupProps extends ViewProps {
  readonly title: string;
  readonly filter: ListOptions;
  readonly whenEmpty?: string;
}

function Group({ title, filter, whenEmpty = "None yet.", ...props }: GroupProps): JSX.Element {
  const pages = usePages((cursor) => props.scope.list({ ...filter, cursor, limit: 20 }), []);
  return (
    <section class="card flush" aria-label={title}>
      <h2 class="title">{title}</h2>
      <When loaded={pages}>
        {({ items }) => (
          <ul class="rows ruled">
            {items.length === 0 && <li class="row hint">{whenEmpty}</li>}
            {items.map((memory) => (
              <li key={memory.id} class="line compact">
                <MemoryLink subject={props.subject} memory={memory} />
                <PinButton {...props} memory={memory} />
              </li>
            ))}
          </ul>
        )}
      </When>
      <More pages={pages} />
    </section>
  );
}
