import type { ComponentChildren, JSX } from "preact";
import type { ListedMemory, MemoryDetail } from "../../../src/index.ts";
import { day, moment, speaker } from "../format.ts";
import { announceChange, useAction } from "../loading.ts";
import { addressOf } from "../route.ts";
import type { ViewProps } from "../session.ts";
import { Badge, Facts } from "./labels.tsx";
import { Problem } from "./states.tsx";

/** How much of a long message is shown on each side of the memory. */
const AROUND = 300;
const SOURCES_SHOWN = 5;

export function MemorySummary({ memory }: { memory: ListedMemory }): JSX.Element {
  const { text, kind, status, observedAt, sources, shelf, pinned, rewordedBy } = memory;
  return (
    <>
      <bdi class={`text ${status}`}>{text}</bdi>
      <span>
        {status !== "current" && <Badge>{status}</Badge>}
        {pinned && <Badge>pinned</Badge>}
        <Facts
          of={[
            kind,
            day(observedAt),
            sources[0] && speaker(sources[0]),
            sources.length > 1 && `said ${sources.length} times`,
            rewordedBy && `reworded by ${rewordedBy}`,
            shelf !== "active" && shelf,
          ]}
        />
      </span>
    </>
  );
}

interface LinkProps {
  readonly subject: string;
  readonly memory: ListedMemory;
  /** A line above the memory. */
  readonly children?: ComponentChildren;
}

export function MemoryLink({ subject, memory, children }: LinkProps): JSX.Element {
  return (
    <a class="row" href={addressOf("memories", { subject, id: memory.id })}>
      {children}
      <MemorySummary memory={memory} />
    </a>
  );
}

export function PinButton({ session, scope, memory }: ViewProps & { memory: ListedMemory }): JSX.Element | null {
  const action = useAction();
  const { id, text, status, pinned } = memory;
  const name = pinned ? "Unpin" : "Pin";
  if (!session.may("pin") || (status !== "current" && status !== "disputed")) return null;
  return (
    <>
      <button
        type="button"
        aria-label={`${name}: ${text}`}
        onClick={() => action.run(() => scope[pinned ? "unpin" : "pin"](id).then(announceChange))}
      >
        {name}
      </button>
      <Problem error={action.error} />
    </>
  );
}

/** The messages behind a memory, with its own words marked. */
export function Evidence({ subject, memory }: { subject: string; memory: MemoryDetail }): JSX.Element {
  return (
    <>
      {memory.evidence.slice(0, SOURCES_SHOWN).map(({ id, content }) => {
        const source = memory.sources.find((other) => other.id === id);
        const { start, end } = source?.span ?? { start: 0, end: 0 };
        return (
          <figure key={id} class="evidence">
            <blockquote dir="auto">
              {start > AROUND && "…"}
              {content.slice(Math.max(0, start - AROUND), start)}
              {source && <mark>{content.slice(start, end)}</mark>}
              {content.slice(end, end + AROUND)}
              {content.length > end + AROUND && "…"}
            </blockquote>
            <figcaption>
              <Facts
                of={
                  source
                    ? [speaker(source), moment(source.at), memory.rewordedBy && `reworded by ${memory.rewordedBy}`]
                    : ["cited"]
                }
              />
              {source?.session && (
                <a class="hint" href={addressOf("recap", { subject, session: source.session })} dir="auto">
                  {source.session}
                </a>
              )}
            </figcaption>
          </figure>
        );
      })}
      {memory.evidence.length > SOURCES_SHOWN && <p class="hint">And {memory.evidence.length - SOURCES_SHOWN} more.</p>}
    </>
  );
}

export function Decision({ memory }: { memory: MemoryDetail }): JSX.Element {
  const { decision, trust, proposer, classifications = [], reviews } = memory;
  return (
    <>
      <p>{decision.reason}</p>
      <Facts
        of={[
          `trust: ${trust}`,
          `policy: ${decision.policy}`,
          `proposer: ${proposer}`,
          ...classifications.map((label) => `classified: ${label}`),
        ]}
      />
      {reviews.map(({ verdict, reviewer, at, note }) => (
        <p key={at}>
          <Facts of={[`${verdict} by ${reviewer}`, moment(at), note]} />
        </p>
      ))}
    </>
  );
}
