import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { MemvouchError } from "../../../../src/client/index.ts";
import type { ErasureRequest, Page } from "../../../../src/index.ts";
import { chunks } from "../../../../src/util/chunks.ts";
import { moment } from "../../format.ts";
import { announceChange, useAction, useIsSeen, usePages } from "../../loading.ts";
import { Dialog } from "../../parts/dialog.tsx";
import { Facts } from "../../parts/labels.tsx";
import { MemoryLink, MemorySummary } from "../../parts/memory.tsx";
import { ErasePreview } from "../../parts/previews.tsx";
import { Empty, More, Problem, When } from "../../parts/states.tsx";
import type { Session, ViewProps } from "../../session.ts";
import { Whose } from "./whose.tsx";

/** The API lists requests by subject, so each subject costs a call, and a key's calls are limited. */
const SUBJECTS_A_PAGE = 200;
const CALLS_AT_ONCE = 5;

interface Request extends ErasureRequest {
  readonly subject: string;
}

async function requestsOf({ memory }: Session, subject: string): Promise<Request[]> {
  const { items } = await memory.scope({ subject }).review.erasures();
  return items.map((item) => ({ ...item, subject }));
}

async function requestsOfAll(session: Session, cursor?: string): Promise<Page<Request>> {
  const subjects = await session.memory.subjects({ limit: SUBJECTS_A_PAGE, cursor });
  const items: Request[] = [];
  for (const some of chunks(subjects.items, CALLS_AT_ONCE))
    items.push(...(await Promise.all(some.map(({ subject }) => requestsOf(session, subject)))).flat());
  return { items, nextCursor: subjects.nextCursor };
}

function factsOf({ subject, askedBy, askedAt }: Request): string[] {
  return [`For ${subject}`, `asked by ${askedBy ?? "an agent"}`, moment(askedAt)];
}

/** The memories that agents have asked to erase, each open to a reviewer's word. */
export function Erasures(props: ViewProps): JSX.Element {
  const { session, subject, params } = props;
  const pages = usePages(
    async (cursor) => (params.only ? { items: await requestsOf(session, subject) } : requestsOfAll(session, cursor)),
    [params.only],
  );
  const [approving, setApproving] = useState<Request>();
  const [outcome, setOutcome] = useState<string>();
  const action = useAction();
  // Rows move up after a decision, and a late click must not land on the next one.
  const isSeen = useIsSeen(pages.value?.items.map(({ id }) => id).join());
  const mayDecide = session.may("review.erase");
  const canDecide = isSeen && !action.isBusy;

  function approve(request: Request): void {
    setOutcome(undefined);
    setApproving(request);
  }
  function reject({ subject, id, text }: Request): void {
    setOutcome(undefined);
    void action.run(async () => {
      await session.memory.scope({ subject }).review.keep(id, { reviewer: session.name }).finally(announceChange);
      setOutcome(`Kept “${text}”`);
    });
  }
  const offer = (label: string, request: Request, decide: (request: Request) => void, look?: string): JSX.Element => (
    <button
      type="button"
      class={look}
      aria-label={`${label} erasing: ${request.text}`}
      aria-disabled={!canDecide}
      onClick={() => canDecide && decide(request)}
    >
      {label}
    </button>
  );
  return (
    <>
      <div class="toolbar spread">
        <Whose {...props} />
        {!mayDecide && <p class="hint">Deciding takes a reviewer or admin key.</p>}
      </div>
      <p role="status" class="outcome">
        {outcome}
      </p>
      <Problem error={action.error} />
      <When loaded={pages}>
        {({ items, nextCursor }) =>
          items.length === 0 && !nextCursor ? (
            <Empty title="No erasure waits for review">
              An agent's request to forget a memory comes here when the policy asks for a person's word.
            </Empty>
          ) : (
            <section class="card flush" aria-label="Erasure requests">
              <ul class="rows">
                {items.map((request) => (
                  <li key={request.id} class="line">
                    <MemoryLink subject={request.subject} memory={request}>
                      <Facts of={factsOf(request)} />
                    </MemoryLink>
                    {mayDecide && (
                      <div class="actions">
                        {offer("Approve", request, approve, "risky")}
                        {offer("Reject", request, reject)}
                      </div>
                    )}
                  </li>
                ))}
                {nextCursor && (
                  <li class="row hint">Some subjects have not been checked yet, and may have requests.</li>
                )}
              </ul>
              <More pages={pages} />
            </section>
          )
        }
      </When>
      {approving && (
        <Approval
          session={session}
          request={approving}
          onErased={() => setOutcome(`Erased a memory of ${approving.subject}.`)}
          onClose={() => setApproving(undefined)}
        />
      )}
    </>
  );
}

interface ApprovalProps {
  readonly session: Session;
  readonly request: Request;
  onErased(): void;
  onClose(): void;
}

/** Shows as much of what goes as the key may see. Only a key that may forget can ask for a preview. */
function Approval({ session, request, onErased, onClose }: ApprovalProps): JSX.Element {
  const { subject, id } = request;
  const scope = session.memory.scope({ subject });
  const dialog = { title: `Erase a memory of ${subject}`, onClose };
  async function erase(previewedSeq?: number): Promise<void> {
    if (!(await requestsOf(session, subject)).some((open) => open.id === id))
      throw new Error("Nothing was done, as this request no longer waits. Someone else may have decided it.");
    // `review.erase` takes no `ifSeq`, so the preview is checked here.
    if (previewedSeq !== undefined && (await scope.forget({ memory: id, preview: true })).seq !== previewedSeq)
      throw new MemvouchError("CONFLICT", "This memory has changed since the preview.");
    await scope.review.erase(id, { reviewer: session.name });
    onErased();
  }
  if (session.may("forget")) return <ErasePreview {...dialog} scope={scope} target={{ memory: id }} erase={erase} />;
  return (
    <Dialog {...dialog} confirm="Erase for good" isDestructive onConfirm={() => erase()}>
      <div class="row">
        <Facts of={factsOf(request)} />
        <MemorySummary memory={request} />
      </div>
      <p>This erases the memory, each time that it was said, and all that derives from it. It cannot be undone.</p>
      <p class="hint">With an admin key, you would also see what derives from it and what would hold again.</p>
    </Dialog>
  );
}
