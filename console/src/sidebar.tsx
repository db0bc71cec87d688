import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { ScopedMemory } from "../../src/index.ts";
import { useLoad } from "./loading.ts";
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
  readonly scope?: ScopedMemory;
}

export function Sidebar({ session, view, subject, subjects, scope }: SidebarProps): JSX.Element {
  const waiting = useLoad(
    async () => (session.may("review.list") ? scope?.review.list({ limit: WAITING_COUNTED }) : undefined),
    [scope],
  ).value;
  return (
    <header class="sidebar">
      <p class="brand">
        <img src="/assets/icon.svg" alt="" /> memvouch
      </p>
      <label class="subject">
        Subject
        <input
          key={subject}
          list="subjects"
          defaultValue={subject}
          placeholder={subject ?? "A name"}
          readOnly={session.subject !== undefined}
          onFocus={({ currentTarget: input }) => {
            // The browser suggests only the names that match what is there.
            if (!input.readOnly) input.value = "";
          }}
          onBlur={({ currentTarget: input }) => {
            input.value ||= subject ?? "";
          }}
          onChange={({ currentTarget: { value } }) => value && location.assign(addressOf(view, { subject: value }))}
        />
      </label>
      <datalist id="subjects">
        {subjects.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      <nav aria-label="Views">
        {VIEWS.filter(({ needs }) => session.may(needs)).map(({ name, title }) => (
          <a key={name} href={addressOf(name, { subject })} aria-current={name === view ? "page" : undefined}>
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
