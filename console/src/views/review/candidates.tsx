import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { usePages } from "../../loading.ts";
import { SearchBar } from "../../parts/search.tsx";
import { Empty, More, When } from "../../parts/states.tsx";
import type { ViewProps } from "../../session.ts";
import { type Outcome, Queue } from "./queue.tsx";
import { Whose } from "./whose.tsx";

export function Candidates(props: ViewProps): JSX.Element {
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
      <SearchBar q={q}>
        <Whose {...props} />
      </SearchBar>
      <When loaded={pages}>
        {({ items }) =>
          items.length === 0 ? (
            <>
              {report}
              <Empty title={q ? "No candidate has these words" : "No candidate waits for review"}>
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
