import type { JSX } from "preact";
import { Heading } from "../../parts/labels.tsx";
import { addressOf } from "../../route.ts";
import type { Session } from "../../session.ts";

/** For a store with no subject to open. */
export function Start({ session }: { session: Session }): JSX.Element {
  function open(event: SubmitEvent): void {
    event.preventDefault();
    const subject = String(new FormData(event.target as HTMLFormElement).get("subject")).trim();
    location.assign(addressOf("profile", { subject }));
  }
  return (
    <div class="stack">
      <Heading title={session.may("subjects") ? "Nothing is remembered yet" : "Whose memory?"}>
        Each person, team or project has a memory of its own, and is called its subject.
      </Heading>
      <form class="card toolbar" onSubmit={open}>
        <label class="wide">
          Whose memory
          <input name="subject" required placeholder="ana" />
        </label>
        <button type="submit" class="primary">
          Open
        </button>
      </form>
    </div>
  );
}

/** For a subject with no memory. */
export function FirstMemory({ session, subject }: { session: Session; subject: string }): JSX.Element {
  const program = `import { openMemory } from "memvouch/client";

const memory = await openMemory({ url: "${location.origin}", key });
await memory.scope({ subject: ${JSON.stringify(subject)} }).remember("I'm vegetarian.");`;
  return (
    <section class="card stack">
      <h2>
        Nothing is remembered for <bdi>{subject}</bdi> yet
      </h2>
      <p class="hint">If you expected something, check the name under Subject. Capitals count.</p>
      {session.may("import") && (
        <p>
          Add a memory with the button above, or{" "}
          <a href={addressOf("import", { subject })}>import a chat or a document</a>.
        </p>
      )}
      <p>An application sends its conversations like this, with a key whose role is app:</p>
      <pre>{program}</pre>
    </section>
  );
}
