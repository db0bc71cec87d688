import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { usePages } from "../../loading.ts";
import { Heading } from "../../parts/labels.tsx";
import { SearchBar } from "../../parts/search.tsx";
import { Empty, More, When } from "../../parts/states.tsx";
import { setParams } from "../../route.ts";
import type { ViewProps } from "../../session.ts";
import { type Outcome, Queue } from "./queue.tsx";

export function Review(props: ViewProps): JSX.Element {
  const { session, subject, params } = props;
  const { q, only } = params;
  const filter = { matching: q, subject: only ? subject : undefined };
  const pages = usePages((cursor) => session.memory.review.queue({ ...filter, cursor }), [q, only]);
  const [outcome, setOutcome] = useState<Outcome>();
  const report = (
    <>
      <p role="status" class="outcome">
        {outcome?.done}
      </p>
      {outcome?.failures.map((failure) => (
        <p key={failure} role="alert" class="problem">
          {failure}
        </p>
      ))}
    </>
  );
  return (
    <>
      <Heading title="Review">
        What the gate would not trust on its own. None of it is recalled until someone approves it.
      </Heading>
      <SearchBar q={q}>
        {session.subject === undefined && (
          <label>
            Whose
            <select
              value={only ?? ""}
              onChange={({ currentTarget }) => setParams({ only: currentTarget.value, id: undefined })}
            >
              <option value="">Every subject</option>
              <option value="1">Only {subject}</option>
            </select>
          </label>
        )}
      </SearchBar>
      <When loaded={pages}>
        {({ items }) =>
          items.length === 0 ? (
            <>
              {report}
              <Empty title={q ? "No candidate has these words" : "Nothing waits for review"}>
                Claims from web pages, mail, tools and agents come here when they need a person's word.
              </Empty>
            </>
          ) : (
            <Queue
              key={`${q} ${only}`}
              {...props}
              items={items}
              isStale={pages.isLoading}
              report={report}
              more={<More pages={pages} />}
              onDecided={setOutcome}
            />
          )
        }
      </When>
    </>
  );
}
