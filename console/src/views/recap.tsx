import type { JSX } from "preact";
import { count, moment, speaker } from "../format.ts";
import { useLoad } from "../loading.ts";
import { Badge, Facts, Heading } from "../parts/labels.tsx";
import { Empty, When } from "../parts/states.tsx";
import { addressOf, addressWith } from "../route.ts";
import type { ViewProps } from "../session.ts";

const MESSAGES_READ = 200;
const BUDGET_TOKENS = 4000;

export function Recap({ session, subject, scope, params }: ViewProps): JSX.Element {
  const recap = useLoad(() => scope.recap({ session: params.session, budgetTokens: BUDGET_TOKENS }), [params.session]);
  const recent = useLoad(
    async () => (session.may("ledger") ? scope.ledger({ types: ["evidence"], limit: MESSAGES_READ }) : undefined),
    [],
  );
  const names = new Set(
    [...(recent.value?.items ?? []).map(({ message }) => message?.session), params.session].filter(Boolean),
  );
  return (
    <>
      <Heading title="Recap">
        What is remembered of one conversation. The latest are listed here, and any memory's evidence links to its own.
      </Heading>
      <div class="toolbar">
        <label>
          Conversation
          <select
            value={params.session ?? ""}
            onChange={({ currentTarget }) => location.assign(addressWith({ session: currentTarget.value }))}
          >
            <option value="">The last one</option>
            {[...names].map((name) => (
              <option key={name} value={name}>
                {name}
              </option>
            ))}
          </select>
        </label>
      </div>
      <section class="card flush" aria-label="What was said">
        <When loaded={recap}>
          {({ items, omitted }) => (
            <>
              {items.length === 0 && <Empty title="Nothing to recap">No such conversation is remembered.</Empty>}
              <ul class="rows">
                {items.map(({ id, text, status, observedAt, sources: [source] }) => (
                  <li key={id}>
                    <a class="row" href={addressOf("memories", { subject, id })}>
                      <bdi>{text}</bdi>
                      <span>
                        {status !== "current" && <Badge>{status}</Badge>}
                        <Facts of={[source && speaker(source), moment(observedAt)]} />
                      </span>
                    </a>
                  </li>
                ))}
              </ul>
              {omitted > 0 && (
                <p class="more hint">A recap is short, so it leaves out {count(omitted, "memory", "memories")}.</p>
              )}
            </>
          )}
        </When>
      </section>
    </>
  );
}
