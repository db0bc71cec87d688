import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { count } from "../../format.ts";
import { useLoad } from "../../loading.ts";
import { Badge, Facts, Heading } from "../../parts/labels.tsx";
import { ErasePreview } from "../../parts/previews.tsx";
import { When } from "../../parts/states.tsx";
import { addressOf } from "../../route.ts";
import type { ViewProps } from "../../session.ts";
import { Audit } from "./audit.tsx";
import { Ledger } from "./ledger.tsx";
import { Origins } from "./origins.tsx";

const TABS = [
  { name: "origins", title: "Origins", Component: Origins },
  { name: "ledger", title: "Ledger", Component: Ledger },
  { name: "audit", title: "Audit trail", Component: Audit },
] as const;

export function Sources(props: ViewProps): JSX.Element {
  const { session, subject, scope, params } = props;
  const open = TABS.find(({ name }) => name === params.tab) ?? TABS[0];
  const chain = useLoad(() => session.memory.verify({ subject }), []);
  const [isErasing, setErasing] = useState(false);
  return (
    <>
      <Heading title="Sources">Where memory came from, what was done to it, and who has read it.</Heading>
      <section class="card title" aria-label="The chain">
        <When loaded={chain}>
          {({ ok, scopes: [ledger] }) => (
            <>
              <Badge>{ok ? "intact" : "broken"}</Badge>
              <Facts
                of={[
                  count(ledger?.entries ?? 0, "entry", "entries"),
                  ok && "every hash checked just now",
                  ledger?.hash && `ends in ${ledger.hash.slice(0, 12)}…`,
                ]}
              />
              {ledger?.faults.slice(0, 10).map(({ seq, problem }) => (
                <p key={seq} class="problem">
                  Entry {seq}: {problem}
                </p>
              ))}
            </>
          )}
        </When>
        {session.may("forget") && (
          <button type="button" class="risky" onClick={() => setErasing(true)}>
            Erase this subject
          </button>
        )}
      </section>
      <nav class="tabs" aria-label="Records">
        {TABS.map(({ name, title }) => (
          <a
            key={name}
            href={addressOf("sources", { subject, tab: name })}
            aria-current={name === open.name ? "page" : undefined}
          >
            {title}
          </a>
        ))}
      </nav>
      <section class="card flush" aria-label={open.title}>
        <open.Component {...props} />
      </section>
      {isErasing && (
        <ErasePreview
          title={`Erase ${subject}`}
          scope={scope}
          target={{ all: true }}
          onClose={() => setErasing(false)}
        />
      )}
    </>
  );
}
