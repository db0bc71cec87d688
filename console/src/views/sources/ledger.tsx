import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { LedgerEntry } from "../../../../src/index.ts";
import { moment, speaker } from "../../format.ts";
import { usePages } from "../../loading.ts";
import { Badge, Facts } from "../../parts/labels.tsx";
import { UndoPreview } from "../../parts/previews.tsx";
import { Empty, More, When } from "../../parts/states.tsx";
import { addressWith } from "../../route.ts";
import type { ViewProps } from "../../session.ts";

const EXCERPT = 400;

function summaryOf({ type, message, detail = {} }: LedgerEntry): string {
  if (message) return message.content.slice(0, EXCERPT).trim() || "(withheld by policy)";
  const fields = Object.entries(detail).map(
    ([name, value]) => `${name} ${Array.isArray(value) ? value.length : String(value)}`,
  );
  return fields.length > 0 ? `${type}: ${fields.join(", ")}` : type;
}

export function Ledger({ session, scope, params: { origin } }: ViewProps): JSX.Element {
  const pages = usePages((cursor) => scope.ledger({ cursor, origin }), [origin]);
  const [seq, setSeq] = useState<number>();
  return (
    <>
      {origin && (
        <p class="title">
          <span>
            Only from <bdi>{origin}</bdi>
          </span>
          <a href={addressWith({ origin: undefined })}>Show all</a>
        </p>
      )}
      <When loaded={pages}>
        {({ items }) => (
          <>
            {items.length === 0 && (
              <Empty title="The ledger is empty">Every message, review and erasure is recorded here, in order.</Empty>
            )}
            <ul class="rows">
              {items.map((entry) => (
                <li key={entry.id} class="line">
                  <div class="row">
                    <bdi class="text">{summaryOf(entry)}</bdi>
                    <span>
                      {entry.status !== "stands" && <Badge>{entry.status}</Badge>}
                      <Facts
                        of={[
                          `entry ${entry.seq}`,
                          entry.message && speaker({ ...entry.message, channel: entry.message.role }),
                          moment(entry.recordedAt),
                        ]}
                      />
                    </span>
                  </div>
                  {session.may("rollback") && (
                    <button
                      type="button"
                      class="quiet"
                      aria-label={`Roll back to here: entry ${entry.seq}`}
                      onClick={() => setSeq(entry.seq)}
                    >
                      Roll back to here
                    </button>
                  )}
                </li>
              ))}
            </ul>
          </>
        )}
      </When>
      <More pages={pages} />
      {seq !== undefined && (
        <UndoPreview
          title={`Roll back to entry ${seq}`}
          confirm="Roll back"
          undo={(dryRun) => scope.rollback({ seq, dryRun })}
          onClose={() => setSeq(undefined)}
        />
      )}
    </>
  );
}
