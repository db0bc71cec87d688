import type { JSX } from "preact";
import type { ImportSummary } from "../../../../src/operations/import.ts";
import { bytes, count, number } from "../../format.ts";
import { Facts } from "../../parts/labels.tsx";
import { Problem } from "../../parts/states.tsx";
import { addressOf } from "../../route.ts";
import type { Upload } from "./uploads.ts";

const SKIPS_SHOWN = 20;

/** The readers' remedies name the command line's flags. Here the same choices are fields. */
function withFields(message: string): string {
  return message
    .replace(/ Leave out --format[^.]*\./, "")
    .replace(/--date-order \w+ or --date-order \w+/, "the field “01/02/2026 means”")
    .replace("pass --user", "fill in --user")
    .replace(/--user\b/g, "the field “Who is the user”")
    .replace(/--encoding\b/g, "the field “Encoding”");
}

interface ResultProps {
  readonly upload: Upload;
  onRetry(options?: Record<string, string>): void;
}

export function Result({ upload: { file, subject, sent, summary, error }, onRetry }: ResultProps): JSX.Element {
  const isRunning = !summary && !error;
  return (
    <section class="card stack" aria-label={file.name}>
      <div class="title">
        <h2 dir="auto">{file.name}</h2>
        <Facts of={[bytes(file.size), isRunning && (sent < file.size ? "reading" : "building memory")]} />
      </div>
      {isRunning &&
        (sent < file.size ? (
          <progress aria-label="Read" max={file.size} value={sent} />
        ) : (
          <progress aria-label="Building memory" />
        ))}
      <Problem error={error && { ...error, message: withFields(error.message) }} retry={() => onRetry()} />
      {summary && (!summary.speakers || summary.stored > 0) && <Summary subject={subject} summary={summary} />}
      {summary?.speakers && (
        <>
          <p>
            This is a chat between people, and none of it is stored yet. Which of them is <bdi>{subject}</bdi>? If it is
            someone else, give their name under “Who is the user” and drop the file again.
          </p>
          <div class="actions">
            {summary.speakers.map((user) => (
              <button key={user} type="button" onClick={() => onRetry({ user })}>
                <bdi>{user}</bdi>
              </button>
            ))}
            <button type="button" onClick={() => onRetry({ askForUser: "" })}>
              None of them
            </button>
          </div>
        </>
      )}
    </section>
  );
}

function Summary({ subject, summary }: { subject: string; summary: ImportSummary }): JSX.Element {
  const { stored, known, erased, skipped, superseded, reassigned, promoted, held, restored, warnings } = summary;
  const skips = summary.skips.slice(0, SKIPS_SHOWN);
  const sentences = [
    ...restored.map(
      ({ added, known }) =>
        `Restored ${count(added, "ledger entry", "ledger entries")}, and ${number(known)} were here already.`,
    ),
    (stored > 0 || restored.length === 0) && `Stored ${count(stored, "message")}.`,
    known > erased && `Already known: ${number(known - erased)}.`,
    erased > 0 && `Erased earlier, and not stored again: ${number(erased)}.`,
    reassigned > 0 && `Moved between the user and other people: ${number(reassigned)}.`,
    superseded > 0 && `Passages that it no longer has: ${number(superseded)}.`,
    skipped > 0 &&
      `Skipped: ${number(skipped)}${skipped > skips.length ? `, of which the first ${skips.length} are listed` : ""}.`,
  ];
  return (
    <div>
      <p>
        {sentences.filter(Boolean).join(" ")}{" "}
        {stored > 0 && (
          <>
            <a href={addressOf("memories", { subject })}>{number(promoted)} promoted</a>,{" "}
            <a href={addressOf("review", { subject, only: "1" })}>{number(held)} held for review</a>.
          </>
        )}
      </p>
      {warnings.map(({ where, message }) => (
        <p key={where + message} class="warning">
          <bdi>{where}</bdi>: {withFields(message)}
        </p>
      ))}
      {skips.map(({ where, reason }) => (
        <p key={where}>
          <Facts of={[where, withFields(reason)]} />
        </p>
      ))}
    </div>
  );
}
