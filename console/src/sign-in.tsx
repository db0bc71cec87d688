import type { JSX } from "preact";
import { useAction } from "./loading.ts";
import { Problem } from "./parts/states.tsx";
import { type Session, signIn } from "./session.ts";

export function SignIn({ error, onSignedIn }: { error?: Error; onSignedIn(session: Session): void }): JSX.Element {
  const action = useAction();
  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const key = String(new FormData(event.target as HTMLFormElement).get("key")).trim();
    void action.run(async () => onSignedIn(await signIn(key)));
  }
  return (
    <main class="sign-in">
      <form class="card" onSubmit={submit}>
        <h1 class="brand">
          <img src="/assets/icon.svg" alt="" /> memvouch
        </h1>
        <label>
          Key
          <input name="key" type="password" required pattern="\s*[!-~]+\s*" autocomplete="off" placeholder="mv_…" />
        </label>
        <Problem error={action.error ?? error} />
        <button type="submit" class="primary" disabled={action.isBusy}>
          Sign in
        </button>
        <p class="hint">
          The server prints a key at its first start, and <code>memvouch keys create --role reviewer</code> makes
          another. It is kept in this tab only.
        </p>
      </form>
    </main>
  );
}
