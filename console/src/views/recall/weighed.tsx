import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { LEVELS, type Level, type TraceEntry } from "../../../../src/domain/trace.ts";
import { useAction } from "../../loading.ts";
import { Badge, Facts } from "../../parts/labels.tsx";
import { Problem } from "../../parts/states.tsx";
import { addressOf } from "../../route.ts";
import type { ViewProps } from "../../session.ts";

/** One memory of a recall's trace, with its scores and a way to say how it should have counted. */
export function Weighed({
  session,
  subject,
  scope,
  entry,
  run,
}: ViewProps & { entry: TraceEntry; run: string }): JSX.Element {
  const { id, text, score, signals, influence, reason, droppedAt } = entry;
  const [label, setLabel] = useState<Level>();
  const action = useAction();
  const give = (target: Level): Promise<void> =>
    action.run(() => scope.feedback({ run, items: [{ id, target }] }).then(() => setLabel(target)));
  return (
    <li class="row">
      <a class="text" href={addressOf("memories", { subject, id })} dir="auto">
        {text || "(withheld by policy)"}
      </a>
      <span>
        <Badge>{droppedAt ? `at ${droppedAt}` : influence}</Badge>
        <Facts of={[reason]} />
      </span>
      <div class="weighing">
        <details>
          <summary>Score {score.toFixed(2)}</summary>
          <dl class="signals">
            {Object.entries(signals)
              .filter(([, value]) => Math.abs(value) >= 0.005)
              .map(([name, value]) => (
                <div key={name}>
                  <dt>{name}</dt>
                  <dd>
                    <span class="bar">
                      <span style={{ width: `${Math.min(1, Math.abs(value)) * 100}%` }} />
                    </span>
                    {value.toFixed(2)}
                  </dd>
                </div>
              ))}
          </dl>
        </details>
        {session.may("feedback") && (
          <fieldset class="segments" aria-label="How it should have counted">
            <span>Should be</span>
            {LEVELS.map((level) => (
              <button key={level} type="button" aria-pressed={label === level} onClick={() => give(level)}>
                {level}
              </button>
            ))}
          </fieldset>
        )}
      </div>
      <Problem error={action.error} />
    </li>
  );
}
