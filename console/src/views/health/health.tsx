import type { JSX } from "preact";
import type { Stats } from "../../../../src/index.ts";
import { groupBy } from "../../../../src/util/group-by.ts";
import { bytes, count, duration, number } from "../../format.ts";
import { announceChange, useLoad } from "../../loading.ts";
import { Heading } from "../../parts/labels.tsx";
import { When } from "../../parts/states.tsx";
import { addressOf } from "../../route.ts";
import type { ViewProps } from "../../session.ts";
import { Chart, type Series } from "./chart.tsx";
import { Leaning } from "./leaning.tsx";

function latencyOf(operation: "remember" | "recall"): Series[] {
  return (["p50", "p95"] as const).map((name) => ({
    name,
    of: ({ costs }) => (costs[operation].calls > 0 ? costs[operation][`${name}Ms`] : undefined),
  }));
}

function tilesOf(stats: Stats): [label: string, value: string, note: string][] {
  const { memories, costs } = stats;
  return [
    ["Memories", number(memories.promoted), `for ${count(stats.subjects, "subject")}`],
    ["Stored", bytes(stats.bytes), `${bytes(stats.bytesPerSubjectPerDay)} a day per subject`],
    ["Recall p95", duration(costs.recall.p95Ms), `over ${count(costs.recall.calls, "call")}`],
    [
      "Backlog",
      number(stats.unbuiltEntries),
      stats.lagMs > 0 ? `${duration(stats.lagMs)} behind` : "everything is recallable",
    ],
    [
      "Awaiting review",
      number(memories.held),
      memories.held > 0 ? `the oldest for ${duration(stats.reviewAgeMs)}` : "the queue is empty",
    ],
  ];
}

const WAITING_READ = 1000;

function Waiting({ session }: Pick<ViewProps, "session">): JSX.Element {
  const queue = useLoad(() => session.memory.review.queue({ limit: WAITING_READ }), []);
  return (
    <section class="card waiting" aria-label="Whose candidates wait">
      <h2>Whose candidates wait</h2>
      <When loaded={queue}>
        {({ items, nextCursor }) => (
          <p class="facts">
            {Array.from(
              groupBy(items, ({ subject }) => subject),
              ([subject, { length }]) => (
                <span key={subject}>
                  <a href={addressOf("review", { subject, only: "1" })}>
                    <bdi>{subject}</bdi>: {length}
                  </a>
                </span>
              ),
            )}
            {nextCursor && <span>of the first {number(WAITING_READ)}</span>}
          </p>
        )}
      </When>
    </section>
  );
}

export function Health({ session }: ViewProps): JSX.Element {
  const stats = useLoad(() => session.memory.stats(), []);
  const calibration = useLoad(() => session.memory.calibrate(), []);
  return (
    <>
      <Heading
        title="Health"
        action={
          <button type="button" onClick={announceChange}>
            Refresh
          </button>
        }
      >
        Size, speed and cost for <bdi>{session.subject ?? `the tenant ${session.tenant}`}</bdi>. The charts cover thirty
        days, counted in UTC.
      </Heading>
      <When loaded={stats}>
        {(all) => (
          <>
            <dl class="tiles">
              {tilesOf(all).map(([label, value, note]) => (
                <div key={label} class="card">
                  <dt>{label}</dt>
                  <dd>
                    <strong>{value}</strong>
                    {note}
                  </dd>
                </div>
              ))}
            </dl>
            {all.memories.held > 0 && <Waiting session={session} />}
            <div class="charts">
              <Chart
                title="Growth"
                days={all.days}
                shape="line"
                format={bytes}
                series={[{ name: "stored", of: (day) => day.bytes }]}
                whenEmpty="Nothing is stored yet."
              />
              <Chart
                title="Write latency"
                days={all.days}
                shape="line"
                format={duration}
                series={latencyOf("remember")}
                whenEmpty="No writes in this time."
              />
              <Chart
                title="Recall latency"
                days={all.days}
                shape="line"
                format={duration}
                series={latencyOf("recall")}
                whenEmpty="No recalls in this time."
              />
              <Chart
                title="Review age"
                days={all.days}
                shape="bars"
                format={number}
                series={[{ name: "waiting since", of: (day) => day.held }]}
                whenEmpty="Nothing from this time waits for review."
              />
              <When loaded={calibration}>{(value) => <Leaning calibration={value} />}</When>
              <Chart
                title="Tokens put into prompts"
                days={all.days}
                shape="bars"
                format={number}
                series={[{ name: "tokens", of: ({ costs }) => costs.contextTokens }]}
                whenEmpty="Nothing was recalled in this time."
              />
              <Chart
                title="Model spend"
                days={all.days}
                shape="bars"
                format={number}
                series={[{ name: "tokens", of: ({ costs }) => costs.modelTokens }]}
                whenEmpty="No language model was called."
              />
              <Chart
                title="Backlog"
                days={all.days}
                shape="bars"
                format={number}
                series={[{ name: "unbuilt since", of: (day) => day.unbuiltEntries }]}
                whenEmpty="Every write has been built into memory."
              />
            </div>
          </>
        )}
      </When>
    </>
  );
}
