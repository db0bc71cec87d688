import type { JSX } from "preact";
import type { Item, ListedMemory, MemoryDetail } from "../../../src/index.ts";
import { day, moment, speaker } from "../format.ts";
import { Badge, Facts } from "./labels.tsx";

/** How much of a long message is shown on each side of the memory. */
const AROUND = 300;
const SOURCES_SHOWN = 5;

export function MemorySummary({ memory }: { memory: ListedMemory | Item }): JSX.Element {
  const { text, kind, status, observedAt, sources } = memory;
  const shelf = "shelf" in memory && memory.shelf !== "active" && memory.shelf;
  return (
    <>
      <bdi class={`text ${status}`}>{text}</bdi>
      <span>
        {status !== "current" && <Badge>{status}</Badge>}
        <Facts
          of={[
            kind,
            day(observedAt),
            sources[0] && speaker(sources[0]),
            sources.length > 1 && `said ${sources.length} times`,
            shelf,
          ]}
        />
      </span>
    </>
  );
}

/** The messages behind a memory, with its own words marked. */
export function Evidence({ memory }: { memory: MemoryDetail }): JSX.Element {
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
              <Facts of={source ? [speaker(source), moment(source.at), source.session] : ["cited"]} />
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
