import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { announceChange, useLoad } from "./loading.ts";
import { Facts } from "./parts/labels.tsx";
import { addressOf } from "./route.ts";
import { type Session, signOut } from "./session.ts";
import { VIEWS } from "./views/views.ts";

const STORED_THEME = "memvouch theme";
const WAITING_COUNTED = 99;

interface SidebarProps {
  readonly session: Session;
  readonly view: string;
  readonly subject?: string;
  readonly subjects: readonly string[];
}

export function Sidebar({ session, view, subject, subjects }: SidebarProps): JSX.Element {
  const waiting = useLoad(
    async () => (session.may("review.queue") ? session.memory.review.queue({ limit: WAITING_COUNTED }) : undefined),
    [view],
  ).value;
  const box = useRef<HTMLInputElement>(null);
  const showSubject = (): void => {
    if (box.current) box.current.value = subject ?? "";
  };
  useLayoutEffect(showSubject, [subject]);
  function choose(typed: string): void {
    // A stray space must not start a second memory.
    const name = subjects.includes(typed) ? typed : typed.trim();
    if (name) location.assign(addressOf(view, { subject: name }));
  }
  return (
    <header class="sidebar">
      <p class="brand">
        <img src="/assets/icon.svg" alt="" /> memvouch
      </p>
      <label class="subject">
        Subject
        <input
          ref={box}
          list="subjects"
          placeholder={subject ?? "A name"}
          readOnly={session.subject !== undefined}
          onFocus={({ currentTarget: input }) => {
            // The browser suggests only the names that match what is there.
            if (!input.readOnly) input.value = "";
          }}
          onBlur={showSubject}
          onChange={({ currentTarget }) => choose(currentTarget.value)}
        />
      </label>
      <datalist id="subjects">
        {subjects.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      <nav aria-label="Views">
        {VIEWS.filter(({ needs }) => session.may(needs)).map(({ name, title }) => (
          <a
            key={name}
            href={addressOf(name, { subject })}
            aria-current={name === view ? "page" : undefined}
            onClick={() => name === view && announceChange()}
          >
            {title}
            {name === "review" && waiting && waiting.items.length > 0 && (
              <span class="badge warn">
                {waiting.items.length}
                {waiting.nextCursor && "+"}
              </span>
            )}
          </a>
        ))}
      </nav>
      <div class="account">
        <Facts
          of={[session.name !== session.role && session.name, `${session.role} key`, `tenant ${session.tenant}`]}
        />
        <div class="actions">
          <ThemeSwitch />
          <button type="button" class="quiet" onClick={signOut}>
            Sign out
          </button>
        </div>
      </div>
    </header>
  );
}

function ThemeSwitch(): JSX.Element {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const [chosen, setChosen] = useState(localStorage.getItem(STORED_THEME));
  useLayoutEffect(() => {
    if (!chosen) return;
    document.documentElement.dataset.theme = chosen;
    localStorage.setItem(STORED_THEME, chosen);
  }, [chosen]);
  const other = (chosen ?? system) === "dark" ? "light" : "dark";
  return (
    <button type="button" class="quiet" onClick={() => setChosen(other)}>
      Use {other}
    </button>
  );
}
