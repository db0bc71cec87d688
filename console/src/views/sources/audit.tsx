import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { AuditedRun } from "../../../../src/index.ts";
import { count, moment } from "../../format.ts";
import { useLoad, usePages } from "../../loading.ts";
import { Facts } from "../../parts/labels.tsx";
import { Empty, More, When } from "../../parts/states.tsx";
import { addressOf } from "../../route.ts";
import type { ViewProps } from "../../session.ts";

export function Audit(props: ViewProps): JSX.Element {
  const pages = usePages((cursor) => props.scope.audit({ cursor }), []);
  return (
    <>
      <When loaded={pages}>
        {({ items }) => (
          <>
            {items.length === 0 && (
              <Empty title="No one has read this memory">
                Each search and recall is listed here, with who asked and what was served.
              </Empty>
            )}
            <ul class="rows">
              {items.map(({ id, at, action, query, actor, grantee, purpose, policy, served }) => (
                <li key={id} class="row">
                  <bdi class="text">
                    {query ?? `A ${action} that served ${count(served.length, "memory", "memories")}`}
                  </bdi>
                  <Facts
                    of={[
                      moment(at),
                      actor?.id ?? grantee ?? "the application",
                      actor?.role,
                      purpose,
                      `policy ${policy}`,
                    ]}
                  />
                  {served.length > 0 && <Served {...props} served={served} />}
                </li>
              ))}
            </ul>
          </>
        )}
      </When>
      <More pages={pages} />
    </>
  );
}

/** A run keeps only ids, so the words are fetched when they are asked for. */
function Served({ subject, scope, served }: ViewProps & Pick<AuditedRun, "served">): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const memories = useLoad(() => Promise.all(served.map(({ id }) => (isOpen ? scope.get(id) : undefined))), [isOpen]);
  return (
    <details class="hint" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>What it served</summary>
      <When loaded={memories}>
        {(found) =>
          served.map(({ id, influence }, index) => (
            <p key={id}>
              {influence ?? "found"}:{" "}
              <a href={addressOf("memories", { subject, id })} dir="auto">
                {found[index]?.text ?? (memories.isLoading ? "…" : "(erased or withheld)")}
              </a>
            </p>
          ))
        }
      </When>
    </details>
  );
}
