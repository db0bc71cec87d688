import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { STATUSES } from "../../../../src/domain/item.ts";
import { KINDS } from "../../../../src/domain/proposal.ts";
import type { ListedMemory, Page, ScopedMemory } from "../../../../src/index.ts";
import { usePages } from "../../loading.ts";
import { Heading } from "../../parts/labels.tsx";
import { MemorySummary } from "../../parts/memory.tsx";
import { SearchBar } from "../../parts/search.tsx";
import { Empty, More, When } from "../../parts/states.tsx";
import { addressOf, addressWith, type Params, setParams } from "../../route.ts";
import type { ViewProps } from "../../session.ts";
import { AsOf, endOf } from "./as-of.tsx";
import { Detail } from "./detail.tsx";
import { Graph } from "./graph.tsx";

const STATES = [...STATUSES, "held", "rejected"] as const;

function load(scope: ScopedMemory, { q, kind, status, asOf }: Params, cursor?: string): Promise<Page<ListedMemory>> {
  // The past is shown as it stood: what had been replaced by then is left out unless asked for.
  const wanted: readonly string[] = status ? [status] : asOf ? ["current", "disputed"] : STATUSES;
  return scope.list({
    cursor,
    matching: q,
    asOf: endOf(asOf),
    kinds: kind ? KINDS.filter((known) => known === kind) : undefined,
    statuses: STATES.filter((known) => wanted.includes(known)),
  });
}

export function Memories(props: ViewProps): JSX.Element {
  const { session, subject, scope, params } = props;
  const { q, kind, status, asOf, id } = params;
  const pages = usePages((cursor) => load(scope, params, cursor), [q, kind, status, asOf]);
  const results = useRef<HTMLElement>(null);
  const wasOpen = useRef(id);
  useLayoutEffect(() => {
    // Closing a memory goes back to its row, which on a phone was out of sight. A search keeps its own focus.
    if (wasOpen.current && !id && document.activeElement === document.body) {
      const row = results.current?.querySelector<HTMLElement>(`[data-id="${CSS.escape(wasOpen.current)}"]`);
      (row ?? results.current)?.focus();
    }
    wasOpen.current = id;
  }, [id]);
  return (
    <>
      <Heading title="Memories">
        What is remembered for <bdi>{subject}</bdi>, with the evidence.
      </Heading>
      <SearchBar q={q}>
        <Choice label="Kind" name="kind" value={kind} any="Any" options={KINDS} />
        <Choice
          label="Status"
          name="status"
          value={status}
          any="Promoted"
          options={session.may("review.list") ? STATES : STATUSES}
        />
        <AsOf day={asOf} earliest={pages.value?.items.map(({ observedAt }) => observedAt).sort()[0]} />
      </SearchBar>
      <div class={`split ${id ? "has-detail" : ""}`}>
        <section ref={results} tabIndex={-1} class="card flush" aria-label="Results">
          <When loaded={pages}>
            {({ items }) =>
              items.length === 0 ? (
                <Empty title="Nothing here">
                  {q || kind || status || asOf
                    ? "No memory fits. Try other words, or fewer filters."
                    : "Nothing has been remembered for this subject yet."}{" "}
                  {q && <a href={addressOf("recall", { subject, q })}>Look by meaning, under Recall.</a>}
                </Empty>
              ) : (
                <ul class="rows">
                  {items.map((memory) => (
                    <li key={memory.id}>
                      <a
                        class="row"
                        data-id={memory.id}
                        href={addressWith({ id: memory.id })}
                        aria-current={memory.id === id}
                      >
                        <MemorySummary memory={memory} />
                      </a>
                    </li>
                  ))}
                </ul>
              )
            }
          </When>
          <More pages={pages} />
        </section>
        {id ? <Detail key={id} {...props} id={id} /> : <Graph {...props} />}
      </div>
    </>
  );
}

interface ChoiceProps {
  readonly label: string;
  readonly name: string;
  readonly value?: string;
  readonly any: string;
  readonly options: readonly string[];
}

function Choice({ label, name, value = "", any, options }: ChoiceProps): JSX.Element {
  return (
    <label>
      {label}
      <select value={value} onChange={({ currentTarget }) => setParams({ [name]: currentTarget.value })}>
        <option value="">{any}</option>
        {options.map((option) => (
          <option key={option}>{option}</option>
        ))}
      </select>
    </label>
  );
}
