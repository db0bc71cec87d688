import type { JSX } from "preact";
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
  params,
  entry,
  run,
}: ViewProps & { entry: TraceEntry; run: string }): JSX.Element {
  const { id, text, score, signals, influence, reason, droppedAt } = entry;
  // Asking again, or coming back, is a new run. A label stays with its first, so that it replaces and does not add.
  const stored = `memvouch label ${JSON.stringify([subject, params.q, id])}`;
  const given: { run: string; target: Level } | null = JSON.parse(sessionStorage.getItem(stored) ?? "null");
  const action = useAction();
  const give = (target: Level): Promise<void> =>
    action.run(async () => {
      const labelled = given?.run ?? run;
      await scope.feedback({ run: labelled, request: params.q, items: [{ id, target }] });
      sessionStorage.setItem(stored, JSON.stringify({ run: labelled, target }));
    });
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
              <button key={level} type="button" aria-pressed={given?.target === level} onClick={() => give(level)}>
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
