import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { SELF } from "../../../../src/domain/proposal.ts";
import type { ListedMemory, MemoryDetail, ScopedMemory } from "../../../../src/index.ts";
import { day, localNow, speaker } from "../../format.ts";
import { announceChange, useAction, useLoad } from "../../loading.ts";
import { WordingDialog } from "../../parts/dialog.tsx";
import { Badge, Facts } from "../../parts/labels.tsx";
import { Decision, Evidence, PinButton } from "../../parts/memory.tsx";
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
  const card = useRef<HTMLElement>(null);
  useLayoutEffect(() => card.current?.focus(), []);
  return (
    <section ref={card} tabIndex={-1} class="card detail" aria-label="Memory">
      <a class="close" href={addressWith({ id: undefined })}>
        Close
      </a>
      <When loaded={loaded}>
        {({ memory, versions }) => (
          <>
            <h2 dir="auto">{memory.text}</h2>
            <p>
              <Badge>{memory.status}</Badge>
              {memory.pinned && <Badge>pinned</Badge>}
              <Facts
                of={[
                  memory.kind,
                  memory.about && `about ${memory.about === SELF ? props.subject : memory.about}`,
                  `learned ${day(memory.learnedAt)}`,
                  memory.expiresAt && `expires ${day(memory.expiresAt)}`,
                ]}
              />
            </p>
            <h3>Evidence</h3>
            <Evidence subject={props.subject} memory={memory} />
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

function Actions(props: ViewProps & { memory: MemoryDetail }): JSX.Element {
  const { session, scope, memory } = props;
  const [dialog, setDialog] = useState<"correct" | "forget">();
  const action = useAction();
  const close = (): void => setDialog(undefined);
  const isPromoted = memory.status !== "held" && memory.status !== "rejected";
  return (
    <div class="actions">
      {isPromoted && session.may("correct") && (
        <button type="button" onClick={() => setDialog("correct")}>
          Correct
        </button>
      )}
      <PinButton {...props} />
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
      {dialog === "correct" && <Correction {...props} onClose={close} />}
      {dialog === "forget" && (
        <ErasePreview
          title="Forget this memory"
          scope={scope}
          quotes={session.role !== "agent"}
          target={{ memory: memory.id }}
          onErased={() => setParams({ id: undefined })}
          onClose={close}
        />
      )}
    </div>
  );
}

function Correction({
  subject,
  scope,
  memory,
  onClose,
}: ViewProps & { memory: MemoryDetail; onClose(): void }): JSX.Element {
  const [source] = memory.sources;
  async function correct(text: string, form: FormData): Promise<void> {
    const about = String(form.get("about")).trim() || undefined;
    const saidNow = form.has("ownWords") ? { ownWords: true, at: localNow() } : {};
    const { promoted, held, rejected } = await scope.correct(memory.id, text, { exact: true, about, ...saidNow });
    setParams({ id: [...promoted, ...held, ...rejected][0]?.id });
  }
  const dating = memory.dates.length > 0 ? ` Words such as “yesterday” count from ${day(memory.observedAt)}.` : "";
  return (
    <WordingDialog
      title="Correct this memory"
      confirm="Save correction"
      text={memory.text}
      hint={`It keeps its source (${source && speaker(source)}) and its trust, and is marked with your name.${dating} The old wording stays among the versions${memory.pinned ? ", and the new one is not pinned" : ""}.`}
      onSave={correct}
      onClose={onClose}
    >
      <label>
        Whom it is about, if that was wrong too
        <input name="about" placeholder={memory.about === SELF ? subject : memory.about} />
      </label>
      <label class="check">
        <input name="ownWords" type="checkbox" />
        Store it as what {subject} says today
      </label>
    </WordingDialog>
  );
}
