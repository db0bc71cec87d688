import type { JSX } from "preact";
import { count, moment } from "../../format.ts";
import { usePages } from "../../loading.ts";
import { Facts } from "../../parts/labels.tsx";
import { Empty, More, When } from "../../parts/states.tsx";
import { addressOf } from "../../route.ts";
import type { ViewProps } from "../../session.ts";

export function Audit({ subject, scope }: ViewProps): JSX.Element {
  const pages = usePages((cursor) => scope.audit({ cursor }), []);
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
                  <span class="facts">
                    {served.map((item) => (
                      <a key={item.id} href={addressOf("memories", { subject, id: item.id })}>
                        {item.influence ?? "found"} {item.id.slice(0, 6)}
                      </a>
                    ))}
                  </span>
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
