import type { JSX } from "preact";
import type { ScopedMemory } from "../../../../src/index.ts";
import { useLoad } from "../../loading.ts";
import { Decision, Evidence, MemorySummary } from "../../parts/memory.tsx";
import { When } from "../../parts/states.tsx";

/** All that a reviewer needs for one candidate, side by side. */
export function Case({ scope, id }: { scope: ScopedMemory; id: string }): JSX.Element {
  const loaded = useLoad(
    async () => (await scope.get(id)) ?? Promise.reject(new Error("This candidate is gone.")),
    [],
    { followsChanges: false },
  );
  return (
    <section class="card detail" aria-label="Candidate">
      <When loaded={loaded}>
        {(memory) => (
          <>
            <h2 dir="auto">{memory.text}</h2>
            <div class="columns">
              <div>
                <h3>Evidence and origin</h3>
                <Evidence memory={memory} />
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
            <h3>Why it was held</h3>
            <Decision memory={memory} />
          </>
        )}
      </When>
    </section>
  );
}
