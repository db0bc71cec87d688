import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ListedMemory, MemoryDetail, ScopedMemory } from "../../../../src/index.ts";
import { day } from "../../format.ts";
import { announceChange, useAction, useLoad } from "../../loading.ts";
import { Reword } from "../../parts/dialog.tsx";
import { Badge, Facts } from "../../parts/labels.tsx";
import { Decision, Evidence } from "../../parts/memory.tsx";
import { ErasePreview } from "../../parts/previews.tsx";
import { Problem, When } from "../../parts/states.tsx";
import { addressWith, setParams } from "../../route.ts";
import type { ViewProps } from "../../session.ts";

async function load(scope: ScopedMemory, id: string): Promise<{ memory: MemoryDetail; versions: ListedMemory[] }> {
  const memory = await scope.get(id);
  if (!memory) throw new Error("This subject has no such memory. It may have been erased, or be closed to this key.");
  return { memory, versions: (await scope.history(id)).items };
}

export function Detail(props: ViewProps & { id: string }): JSX.Element {
  const loaded = useLoad(() => load(props.scope, props.id), []);
  return (
    <section class="card detail" aria-label="Memory">
      <a class="close" href={addressWith({ id: undefined })}>
        Close
      </a>
      <When loaded={loaded}>
        {({ memory, versions }) => (
          <>
            <h2 dir="auto">{memory.text}</h2>
            <p>
              <Badge>{memory.status}</Badge>
              <Facts
                of={[
                  memory.kind,
                  memory.about && `about ${memory.about}`,
                  `learned ${day(memory.learnedAt)}`,
                  memory.expiresAt && `expires ${day(memory.expiresAt)}`,
                ]}
              />
            </p>
            <h3>Evidence</h3>
            <Evidence memory={memory} />
            <h3>The gate's decision</h3>
            <Decision memory={memory} />
            <h3>Versions</h3>
            <ol class="timeline">
              {versions.toReversed().map(({ id, text, status, validFrom, validTo }) => (
                <li key={id} class={status}>
                  <a href={addressWith({ id })} aria-current={id === memory.id} dir="auto">
                    {text}
                  </a>
                  <Facts of={[validTo ? `${day(validFrom)} to ${day(validTo)}` : `since ${day(validFrom)}`, status]} />
                </li>
              ))}
            </ol>
            <Actions {...props} memory={memory} />
          </>
        )}
      </When>
    </section>
  );
}

function Actions({ session, scope, memory }: ViewProps & { memory: MemoryDetail }): JSX.Element {
  const [dialog, setDialog] = useState<"correct" | "forget">();
  const action = useAction();
  const close = (): void => setDialog(undefined);
  const isPromoted = memory.status !== "held" && memory.status !== "rejected";
  async function correct(text: string): Promise<void> {
    const { promoted, held, rejected } = await scope.correct(memory.id, text);
    setParams({ id: [...promoted, ...held, ...rejected][0]?.id });
  }
  return (
    <div class="actions">
      {isPromoted && session.may("correct") && (
        <button type="button" onClick={() => setDialog("correct")}>
          Correct
        </button>
      )}
      {memory.shelf !== "active" && session.may("unarchive") && (
        <button type="button" onClick={() => action.run(() => scope.unarchive(memory.id).then(announceChange))}>
          Bring back
        </button>
      )}
      {session.may("forget") && (
        <button type="button" class="risky" onClick={() => setDialog("forget")}>
          Forget
        </button>
      )}
      <Problem error={action.error} />
      {dialog === "correct" && (
        <Reword
          title="Correct this memory"
          confirm="Save correction"
          text={memory.text}
          hint="This is stored as new evidence. The old wording stays among the versions."
          onSave={correct}
          onClose={close}
        />
      )}
      {dialog === "forget" && (
        <ErasePreview
          title="Forget this memory"
          scope={scope}
          target={{ memory: memory.id }}
          onErased={() => setParams({ id: undefined })}
          onClose={close}
        />
      )}
    </div>
  );
}
