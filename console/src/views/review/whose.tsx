import type { JSX } from "preact";
import { setParams } from "../../route.ts";
import type { ViewProps } from "../../session.ts";

/** Chooses between every subject and the open one. A key that is bound to a subject has no choice. */
export function Whose({ session, subject, params }: ViewProps): JSX.Element | null {
  if (session.subject !== undefined) return null;
  return (
    <label>
      Whose
      <select
        value={params.only ?? ""}
        onChange={({ currentTarget }) => setParams({ only: currentTarget.value, id: undefined })}
      >
        <option value="">Every subject</option>
        <option value="1">Only {subject}</option>
      </select>
    </label>
  );
}
