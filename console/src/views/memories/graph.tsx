import type { JSX } from "preact";
import { useLoad } from "../../loading.ts";
import { Empty, When } from "../../parts/states.tsx";
import { addressWith } from "../../route.ts";
import type { ViewProps } from "../../session.ts";
import { endOf } from "./as-of.tsx";
import { networkOf } from "./network.ts";

const MEMORIES_READ = 300;
const LONGEST_LABEL = 16;

function short(name: string): string {
  return name.length > LONGEST_LABEL ? `${name.slice(0, LONGEST_LABEL - 1)}…` : name;
}

export function Graph({ scope, subject, params: { asOf } }: ViewProps): JSX.Element {
  const network = useLoad(
    async () =>
      networkOf(
        (await scope.list({ limit: MEMORIES_READ, statuses: ["current", "disputed"], asOf: endOf(asOf) })).items,
      ),
    [asOf],
  );
  return (
    <section class="card detail" aria-labelledby="graph-title">
      <h2 id="graph-title">People and things</h2>
      <When loaded={network}>
        {({ nodes, edges }) => {
          if (nodes.length === 0)
            return <Empty title="No names yet">People, places and objects show here once memories name them.</Empty>;
          const places = new Map(
            nodes.map(({ name }, index) => {
              const angle = (2 * Math.PI * (index + 0.5)) / nodes.length;
              return [name, { x: 150 * Math.sin(angle), y: -150 * Math.cos(angle) }];
            }),
          );
          const at = (name: string): { x: number; y: number } => places.get(name) ?? { x: 0, y: 0 };
          return (
            <svg class="graph" viewBox="-250 -190 500 380">
              <title>Who and what the memories link</title>
              {edges.map(({ from, to, text }) => (
                <path
                  key={`${from} ${to}`}
                  d={`M${at(from).x} ${at(from).y}Q${(at(from).x + at(to).x) * 0.36} ${(at(from).y + at(to).y) * 0.36} ${at(to).x} ${at(to).y}`}
                >
                  <title>{text}</title>
                </path>
              ))}
              <g class="self">
                <circle r={26} />
                <text dy={4} text-anchor="middle">
                  {subject.slice(0, 6)}
                </text>
              </g>
              {nodes.map(({ name, role, mentions }) => {
                const { x, y } = at(name);
                return (
                  <a key={name} class={role} href={addressWith({ q: name })} aria-label={`Search for ${name}`}>
                    <circle cx={x} cy={y} r={5 + Math.min(mentions, 5)} />
                    <text x={x + Math.sign(x) * 13} y={y * 1.06 + 4} text-anchor={x < 0 ? "end" : "start"}>
                      {short(name)}
                    </text>
                  </a>
                );
              })}
            </svg>
          );
        }}
      </When>
      <p class="hint">
        From the latest {MEMORIES_READ} memories. Green marks those that a memory is about, and amber an object. Choose
        one to search for it.
      </p>
    </section>
  );
}
