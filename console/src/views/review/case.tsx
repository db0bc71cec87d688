import type { JSX } from "preact";
import type { MemoryDetail } from "../../../../src/index.ts";
import type { Loaded } from "../../loading.ts";
import { Badge, Facts } from "../../parts/labels.tsx";
import { Decision, Evidence, MemorySummary } from "../../parts/memory.tsx";
import { When } from "../../parts/states.tsx";

/** All that a reviewer needs for one candidate, side by side. */
export function Case({ subject, loaded }: { subject: string; loaded: Loaded<MemoryDetail> }): JSX.Element {
  return (
    <section class="card detail" aria-label="Candidate">
      <When loaded={loaded}>
        {(memory) => (
          <>
            <h2 dir="auto">{memory.text}</h2>
            <p>
              <Badge>{memory.status}</Badge>
              <Facts of={[`for ${subject}`, memory.status !== "held" && "no longer waiting for review"]} />
            </p>
            <div class="columns">
              <div>
                <h3>Evidence and origin</h3>
                <Evidence subject={subject} memory={memory} />
              </div>
              <div>
                <h3>Conflicts</h3>
                {memory.conflicts.length === 0 && <p class="hint">It contradicts nothing that is remembered.</p>}
                {memory.conflicts.map((other) => (
                  <div key={other.id} class="row conflict">
                    <MemorySummary memory={other} />
                  </div>
                ))}
              </div>
            </div>
            <h3>{memory.status === "held" ? "Why it was held" : "What was decided"}</h3>
            <Decision memory={memory} />
          </>
        )}
      </When>
    </section>
  );
}
