import type { JSX } from "preact";
import { STATUSES } from "../../../../src/domain/item.ts";
import { KINDS } from "../../../../src/domain/proposal.ts";
import type { Item, ListedMemory, Page, ScopedMemory } from "../../../../src/index.ts";
import { usePages } from "../../loading.ts";
import { Heading } from "../../parts/labels.tsx";
import { MemorySummary } from "../../parts/memory.tsx";
import { Empty, More, When } from "../../parts/states.tsx";
import { addressWith, type Params, setParams } from "../../route.ts";
import type { ViewProps } from "../../session.ts";
import { AsOf, endOf } from "./as-of.tsx";
import { Detail } from "./detail.tsx";
import { Graph } from "./graph.tsx";

const STATES = [...STATUSES, "held", "rejected"] as const;

function load(
  scope: ScopedMemory,
  { q, kind, status, asOf }: Params,
  cursor?: string,
): Promise<Page<ListedMemory | Item>> {
  const kinds = kind ? KINDS.filter((known) => known === kind) : undefined;
  const common = { kinds, asOf: endOf(asOf), limit: 50 };
  // The past is shown as it stood: what had been replaced by then is left out unless asked for.
  const wanted = status ? [status] : asOf ? ["current", "disputed"] : STATUSES;
  if (q) return scope.search(q, { ...common, statuses: STATUSES.filter((known) => wanted.includes(known)) });
  return scope.list({
    ...common,
    cursor,
    statuses: STATES.filter((known) => (wanted as readonly string[]).includes(known)),
  });
}

export function Memories(props: ViewProps): JSX.Element {
  const { session, subject, scope, params } = props;
  const { q, kind, status, asOf, id } = params;
  const pages = usePages((cursor) => load(scope, params, cursor), [q, kind, status, asOf]);
  function search(event: SubmitEvent): void {
    event.preventDefault();
    location.assign(addressWith({ q: String(new FormData(event.target as HTMLFormElement).get("q")).trim() }));
  }
  return (
    <>
      <Heading title="Memories">
        What is remembered for <bdi>{subject}</bdi>, with the evidence.
      </Heading>
      <form class="toolbar" onSubmit={search}>
        <label class="wide">
          Search
          <input key={q} name="q" type="search" defaultValue={q} placeholder="Words, a name or a question" />
        </label>
        <Choice label="Kind" name="kind" value={kind} any="Any" options={KINDS} />
        <Choice
          label="Status"
          name="status"
          value={status}
          any="Promoted"
          options={q || !session.may("review.list") ? STATUSES : STATES}
        />
        <AsOf day={asOf} earliest={pages.value?.items.map(({ observedAt }) => observedAt).sort()[0]} />
      </form>
      <div class={`split ${id ? "has-detail" : ""}`}>
        <section class="card flush" aria-label="Results">
          <When loaded={pages}>
            {({ items }) =>
              items.length === 0 ? (
                <Empty title="Nothing here">
                  {q || kind || status || asOf
                    ? "No memory fits. Try other words, or fewer filters."
                    : "Nothing has been remembered for this subject yet. Import a conversation to begin."}
                </Empty>
              ) : (
                <ul class="rows">
                  {items.map((memory) => (
                    <li key={memory.id}>
                      <a class="row" href={addressWith({ id: memory.id })} aria-current={memory.id === id}>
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
