import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { LedgerEntry, Metadata } from "../../../../src/index.ts";
import { count, moment, speaker } from "../../format.ts";
import { usePages } from "../../loading.ts";
import { Badge, Facts } from "../../parts/labels.tsx";
import { UndoPreview } from "../../parts/previews.tsx";
import { Empty, More, When } from "../../parts/states.tsx";
import { addressWith } from "../../route.ts";
import type { ViewProps } from "../../session.ts";

const EXCERPT = 400;
// biome-ignore format: a list of names reads best on a line
const ALL_BUT_NOTES = ["evidence", "review", "pin", "erasure", "revocation", "rollback", "consent", "grant", "shelving", "edition"] as const;

function summaryOf({ type, status, message, detail = {}, quotes = [] }: LedgerEntry): string {
  if (message) return message.content.slice(0, EXCERPT).trim() || "(withheld by policy)";
  if (status === "erased") return type === "evidence" ? "A message" : `A ${type}`;
  const [one, other] = quotes.map((text) => (text ? `“${text}”` : "a memory that is erased or withheld"));
  const length = (list: unknown): number => (list as unknown[]).length;
  switch (type) {
    case "evidence":
      return "What an erasure left of an earlier message";
    case "review":
      if (!detail.resolves) return `${detail.reviewer} ${detail.verdict} ${one}`;
      return `${detail.reviewer} said that ${one} holds, ${(detail.resolves as Metadata).keep === "both" ? "and so does" : "and not"} ${other}`;
    case "pin":
      return `${detail.pinned ? "Pinned" : "Unpinned"} ${one}`;
    case "erasure":
      return `Erased ${count(length(detail.entries), "entry", "entries")}`;
    case "revocation":
      return `Revoked ${detail.origin ?? detail.proposer}`;
    case "rollback":
      return "Rolled back to an earlier entry";
    case "consent":
      return `Consent to ${detail.purpose} was ${detail.granted ? "given" : "withdrawn"}`;
    case "grant":
      return `${detail.granted ? "Shared" : "No longer shared"} with ${detail.to}`;
    case "shelving":
      return `Moved ${count(length(detail.memories), "memory", "memories")} to the ${detail.shelf} shelf`;
    case "edition":
      return `A new edition of ${detail.origin}`;
    case "note":
      return one ? `A feedback label on ${one}` : `A note in ${detail.collection}`;
  }
}

export function Ledger({ session, scope, params: { origin, notes } }: ViewProps): JSX.Element {
  const pages = usePages(
    (cursor) => scope.ledger({ cursor, origin, types: notes ? undefined : ALL_BUT_NOTES }),
    [origin, notes],
  );
  const [seq, setSeq] = useState<number>();
  return (
    <>
      {origin ? (
        <p class="title">
          <span>
            Only from <bdi>{origin}</bdi>
          </span>
          <a href={addressWith({ origin: undefined })}>Show all</a>
        </p>
      ) : (
        <p class="title hint">
          {notes ? "Every entry" : "Feedback labels and notes are left out."}
          <a href={addressWith({ notes: notes ? undefined : "1" })}>{notes ? "Hide labels and notes" : "Show them"}</a>
        </p>
      )}
      <When loaded={pages}>
        {({ items }) => (
          <>
            {items.length === 0 && (
              <Empty title="The ledger is empty">Every message, review and erasure is recorded here, in order.</Empty>
            )}
            <ul class="rows ruled">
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
                          entry.message?.rewordedBy && `reworded by ${entry.message.rewordedBy}`,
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
          undo={(options) => scope.rollback({ seq, ...options })}
          onClose={() => setSeq(undefined)}
        />
      )}
    </>
  );
}
