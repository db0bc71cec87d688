import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { useLoad } from "./loading.ts";
import { Empty, When } from "./parts/states.tsx";
import { setParams, useRoute } from "./route.ts";
import { resume, type Session } from "./session.ts";
import { Sidebar } from "./sidebar.tsx";
import { SignIn } from "./sign-in.tsx";
import { Start } from "./views/profile/start.tsx";
import { VIEWS } from "./views/views.ts";

export function App(): JSX.Element | null {
  const resumed = useLoad(resume, [], { followsChanges: false });
  const [signedIn, setSignedIn] = useState<Session>();
  const session = signedIn ?? resumed.value;
  if (session) return <Console session={session} />;
  return resumed.isLoading ? null : <SignIn error={resumed.error} onSignedIn={setSignedIn} />;
}

async function subjectsOf({ subject, memory, may }: Session): Promise<string[]> {
  if (subject !== undefined) return [subject];
  if (!may("subjects")) return [];
  const { items } = await memory.subjects({ limit: 1000 });
  return items.map((item) => item.subject).sort();
}

function Console({ session }: { session: Session }): JSX.Element {
  const { view: name, params } = useRoute();
  const subjects = useLoad(() => subjectsOf(session), []);
  const subject = session.subject ?? params.subject;
  const scope = useMemo(() => (subject ? session.memory.scope({ subject }) : undefined), [subject]);
  const view = VIEWS.find((known) => known.name === name);
  const first = subjects.value?.[0];
  useEffect(() => {
    document.title = `${view?.title ?? "Not found"} · memvouch`;
    if (!params.subject && first) setParams({ subject: first });
  }, [view, params.subject, first]);

  function content(): JSX.Element {
    if (!view) return <Empty title="There is no such page">Choose one from the menu.</Empty>;
    if (!session.may(view.needs))
      return (
        <Empty title={`${view.title} is not open to this key`}>Its role is {session.role}. Sign in with another.</Empty>
      );
    if (subject && scope)
      return <view.Component key={subject} session={session} subject={subject} scope={scope} params={params} />;
    return <When loaded={subjects}>{() => (first ? null : <Start session={session} />)}</When>;
  }
  return (
    <div class="shell">
      <Sidebar session={session} view={name} subject={subject} subjects={subjects.value ?? []} />
      <main>{content()}</main>
    </div>
  );
}
