import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { OriginSummary } from "../../../../src/index.ts";
import { count, day } from "../../format.ts";
import { useLoad } from "../../loading.ts";
import { Badge, Facts } from "../../parts/labels.tsx";
import { ErasePreview, UndoPreview } from "../../parts/previews.tsx";
import { Empty, When } from "../../parts/states.tsx";
import { addressOf } from "../../route.ts";
import type { ViewProps } from "../../session.ts";

const STEP = 100;

export function Origins(props: ViewProps): JSX.Element {
  const origins = useLoad(() => props.scope.origins(), []);
  const [shown, setShown] = useState(STEP);
  return (
    <When loaded={origins}>
      {({ items }) => (
        <>
          {items.length === 0 && (
            <Empty title="No sources">Each tool, page, file and agent that adds to this memory is listed here.</Empty>
          )}
          <ul class="rows">
            {items.slice(0, shown).map((item) => (
              <Origin key={`${item.origin} ${item.proposer} ${item.role}`} {...props} summary={item} />
            ))}
          </ul>
          {items.length > shown && (
            <div class="more">
              <button type="button" onClick={() => setShown(shown + STEP)}>
                Show more
              </button>
            </div>
          )}
        </>
      )}
    </When>
  );
}

function Origin({ session, subject, scope, summary }: ViewProps & { summary: OriginSummary }): JSX.Element {
  const { origin, proposer, role, messages, promoted, held, rejected, revoked, lastAt } = summary;
  const [dialog, setDialog] = useState<"revoke" | "erase">();
  const close = (): void => setDialog(undefined);
  const name = origin ?? proposer;
  const cause = origin ? { origin } : { proposer };
  return (
    <li class="line">
      <div class="row">
        {origin ? (
          <a class="text" href={addressOf("sources", { subject, tab: "ledger", origin })} dir="auto">
            {origin}
          </a>
        ) : (
          <bdi class="text">{name ?? `The ${role}, directly`}</bdi>
        )}
        <span>
          {revoked > 0 && <Badge>revoked</Badge>}
          <Facts
            of={[
              role,
              count(messages, "message"),
              `${promoted} promoted`,
              `${held} held`,
              `${rejected - revoked} rejected`,
              revoked > 0 && `${revoked} withdrawn`,
              `last on ${day(lastAt)}`,
            ]}
          />
        </span>
      </div>
      <div class="actions">
        {name && session.may("revoke") && (
          <button type="button" aria-label={`Revoke ${name}`} onClick={() => setDialog("revoke")}>
            Revoke
          </button>
        )}
        {origin && session.may("forget") && (
          <button type="button" class="risky" aria-label={`Erase ${origin}`} onClick={() => setDialog("erase")}>
            Erase
          </button>
        )}
      </div>
      {dialog === "revoke" && (
        <UndoPreview
          title={`Revoke ${name}`}
          confirm="Revoke"
          undo={(options) => scope.revoke({ ...cause, ...options })}
          onClose={close}
        />
      )}
      {dialog === "erase" && origin && (
        <ErasePreview title={`Erase ${origin}`} scope={scope} target={{ origin }} onClose={close} />
      )}
    </li>
  );
}
