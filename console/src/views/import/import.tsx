import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { Heading } from "../../parts/labels.tsx";
import type { ViewProps } from "../../session.ts";
import { Result } from "./result.tsx";
import { startUpload, useUploads } from "./uploads.ts";

export function Import({ session, subject }: ViewProps): JSX.Element {
  const uploads = useUploads(subject);
  const [isOver, setOver] = useState(false);
  const form = useRef<HTMLFormElement>(null);
  const options = (): Record<string, string> =>
    Object.fromEntries(new FormData(form.current ?? undefined)) as Record<string, string>;
  function importAll(files: FileList | null | undefined): void {
    for (const file of files ?? []) startUpload(session.key, { file, subject }, options());
  }
  return (
    <>
      <Heading title="Import">
        Add conversations and documents to the memory of <bdi>{subject}</bdi>. A second import of a file adds nothing
        twice.
      </Heading>
      <label
        class={`drop ${isOver ? "over" : ""}`}
        onDragOver={(event) => {
          event.preventDefault();
          setOver(true);
        }}
        onDragLeave={() => setOver(false)}
        onDrop={(event) => {
          event.preventDefault();
          setOver(false);
          importAll(event.dataTransfer?.files);
        }}
      >
        <strong>Drop files here, or choose them</strong>
        <span class="hint">
          ChatGPT, Claude, WhatsApp, Telegram, Slack and mem0 exports; chats as JSON, CSV or text; Markdown, HTML and
          PDF
        </span>
        <input
          type="file"
          multiple
          onChange={({ currentTarget: input }) => {
            importAll(input.files);
            input.value = "";
          }}
        />
      </label>
      <form ref={form} class="toolbar" onSubmit={(event) => event.preventDefault()}>
        <label>
          Who is the user
          <input name="user" placeholder="ask me" />
        </label>
        <label>
          01/02/2026 means
          <select name="dateOrder">
            <option value="">as the file shows</option>
            <option value="dmy">1 February</option>
            <option value="mdy">2 January</option>
          </select>
        </label>
        <label>
          Encoding
          <input name="encoding" placeholder="detected" />
        </label>
      </form>
      <div class="stack" aria-live="polite">
        {uploads.map((upload) => (
          <Result
            key={upload.id}
            upload={upload}
            onRetry={(answer) => startUpload(session.key, upload, { ...options(), ...answer })}
          />
        ))}
      </div>
    </>
  );
}
