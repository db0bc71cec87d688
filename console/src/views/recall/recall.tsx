import type { JSX } from "preact";
import type { Explanation } from "../../../../src/index.ts";
import { count, number } from "../../format.ts";
import { announceChange, useLoad } from "../../loading.ts";
import { Facts, Heading } from "../../parts/labels.tsx";
import { Empty, When } from "../../parts/states.tsx";
import { addressWith, useAddressForm } from "../../route.ts";
import type { ViewProps } from "../../session.ts";
import { Weighed } from "./weighed.tsx";

const DEFAULT_BUDGET = "1000";
const DROPS_SHOWN = 30;

export function Recall(props: ViewProps): JSX.Element {
  const { q, budget = DEFAULT_BUDGET, strictness, effort } = props.params;
  const form = useAddressForm([q, budget, strictness, effort]);
  function ask(event: SubmitEvent): void {
    event.preventDefault();
    const before = location.hash;
    location.assign(
      addressWith(Object.fromEntries(new FormData(event.target as HTMLFormElement)) as Record<string, string>),
    );
    if (location.hash === before) announceChange();
  }
  return (
    <>
      <Heading title="Recall">Ask as the agent would, and see what goes into its prompt and why.</Heading>
      <form ref={form} class="toolbar" onSubmit={ask}>
        <label class="wide">
          Request
          <input name="q" required defaultValue={q ?? ""} placeholder="What should I cook tonight?" />
        </label>
        <label>
          Token budget
          <input name="budget" type="number" min={0} required defaultValue={budget} />
        </label>
        <label>
          Strictness
          <input
            name="strictness"
            type="number"
            min={0}
            max={1}
            step={0.05}
            defaultValue={strictness ?? ""}
            placeholder="default"
          />
        </label>
        <label>
          Effort
          <select name="effort">
            <option>fast</option>
            <option ref={(option) => void option?.toggleAttribute("selected", effort === "thorough")}>thorough</option>
          </select>
        </label>
        <button type="submit" class="primary">
          Recall
        </button>
      </form>
      {q ? (
        <Answer {...props} request={q} />
      ) : (
        <Empty title="Type a request">You will see the exact context, and every memory that was weighed for it.</Empty>
      )}
    </>
  );
}

function Answer(props: ViewProps & { request: string }): JSX.Element {
  const { budget = DEFAULT_BUDGET, strictness, effort } = props.params;
  const options = {
    budgetTokens: Number(budget),
    strictness: strictness ? Number(strictness) : undefined,
    effort: effort === "thorough" ? effort : undefined,
  } as const;
  const explained = useLoad(
    () => props.scope.explain(props.request, options),
    [props.request, budget, strictness, effort],
  );
  return (
    <When loaded={explained}>
      {(explanation) => (
        <div key={explanation.run} class="split even">
          <div class="stack">
            <section class="card">
              <div class="title">
                <h2>Context</h2>
                <Facts of={[`${number(explanation.tokens)} of ${count(options.budgetTokens, "token")}`]} />
              </div>
              {explanation.context ? (
                <pre>{explanation.context}</pre>
              ) : (
                <p class="hint">Empty: no memory would help with this request.</p>
              )}
            </section>
            <Entries {...props} explanation={explanation} title="Served" isDropped={false} />
          </div>
          <Entries {...props} explanation={explanation} title="Dropped" isDropped />
        </div>
      )}
    </When>
  );
}

function Entries({
  explanation,
  title,
  isDropped,
  ...props
}: ViewProps & { explanation: Explanation; title: string; isDropped: boolean }): JSX.Element {
  const entries = explanation.trace.filter(({ droppedAt }) => Boolean(droppedAt) === isDropped);
  const shown = isDropped ? entries.slice(0, DROPS_SHOWN) : entries;
  return (
    <section class="card flush" aria-label={title}>
      <div class="title">
        <h2>{title}</h2>
        <Facts
          of={[
            shown.length < entries.length
              ? `the best ${shown.length} of ${entries.length}`
              : count(entries.length, "memory", "memories"),
          ]}
        />
      </div>
      <ul class="rows">
        {shown.map((entry) => (
          <Weighed key={entry.id} {...props} entry={entry} run={explanation.run} />
        ))}
      </ul>
    </section>
  );
}
