import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { ImportSummary } from "../../../src/operations/import.ts";
import { bytes, count } from "../format.ts";
import { announceChange } from "../loading.ts";
import { Facts, Heading } from "../parts/labels.tsx";
import { Problem } from "../parts/states.tsx";
import { addressOf } from "../route.ts";
import type { ViewProps } from "../session.ts";

const SKIPS_SHOWN = 20;

interface Upload {
  readonly file: File;
  readonly sent: number;
  readonly summary?: ImportSummary;
  readonly error?: Error;
}

/** Through XMLHttpRequest, since fetch does not report an upload's progress. */
function send(
  file: File,
  key: string,
  query: URLSearchParams,
  onProgress: (sent: number) => void,
): Promise<ImportSummary> {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", `/api/v1/import?${query}`);
    request.setRequestHeader("authorization", `Bearer ${key}`);
    request.responseType = "json";
    request.upload.onprogress = ({ loaded }) => onProgress(loaded);
    request.onloadend = () => {
      if (request.status === 200) resolve(request.response);
      else
        reject(
          new Error(
            request.response?.detail ?? "The connection broke. Import the file again: it goes on where it stopped.",
          ),
        );
    };
    request.send(file);
  });
}

export function Import({ session, subject }: ViewProps): JSX.Element {
  const [uploads, setUploads] = useState<readonly Upload[]>([]);
  const [isOver, setOver] = useState(false);
  const options = useRef<HTMLFormElement>(null);
  const update = (file: File, changes: Partial<Upload>): void =>
    setUploads((all) => all.map((upload) => (upload.file === file ? { ...upload, ...changes } : upload)));

  async function importAll(list: FileList | null | undefined): Promise<void> {
    const files = [...(list ?? [])];
    const chosen = [...new FormData(options.current ?? undefined)].filter(([, value]) => value !== "") as [
      string,
      string,
    ][];
    setUploads((all) => [...files.map((file) => ({ file, sent: 0 })), ...all]);
    for (const file of files) {
      const query = new URLSearchParams([["subject", subject], ["name", file.name], ...chosen]);
      await send(file, session.key, query, (sent) => update(file, { sent })).then(
        (summary) => update(file, { summary }),
        (error) => update(file, { error }),
      );
      announceChange();
    }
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
          void importAll(event.dataTransfer?.files);
        }}
      >
        <strong>Drop files here, or choose them</strong>
        <span class="hint">ChatGPT, Claude and mem0 exports; chats as JSON, CSV or text; Markdown, HTML and PDF</span>
        <input
          type="file"
          multiple
          onChange={({ currentTarget: input }) => {
            void importAll(input.files);
            input.value = "";
          }}
        />
      </label>
      <form ref={options} class="toolbar" onSubmit={(event) => event.preventDefault()}>
        <label>
          Which speaker is the user
          <input name="user" placeholder="detected" />
        </label>
        <label>
          01/02/2026 means
          <select name="dateOrder">
            <option value="">detected</option>
            <option value="dmy">1 February</option>
            <option value="mdy">2 January</option>
          </select>
        </label>
      </form>
      <div class="stack" aria-live="polite">
        {uploads.map((upload, index) => (
          <Result key={uploads.length - index} upload={upload} subject={subject} />
        ))}
      </div>
    </>
  );
}

function Result({ upload: { file, sent, summary, error }, subject }: { upload: Upload; subject: string }): JSX.Element {
  return (
    <section class="card">
      <div class="title">
        <h2 dir="auto">{file.name}</h2>
        <Facts of={[bytes(file.size), !summary && !error && (sent < file.size ? "reading" : "building memory")]} />
      </div>
      {!summary &&
        !error &&
        (sent < file.size ? (
          <progress aria-label="Read" max={file.size} value={sent} />
        ) : (
          <progress aria-label="Building memory" />
        ))}
      <Problem error={error} />
      {summary && (
        <>
          <p>
            Stored {count(summary.stored, "message")}; {summary.known} already known, {summary.skipped} skipped.{" "}
            {summary.restored.map(({ added }) => `Restored ${count(added, "ledger entry", "ledger entries")}. `)}
            <a href={addressOf("memories", { subject })}>{summary.promoted} promoted</a>,{" "}
            <a href={addressOf("review", { subject })}>{summary.held} held for review</a>.
          </p>
          {summary.skips.slice(0, SKIPS_SHOWN).map(({ where, reason }) => (
            <p key={where}>
              <Facts of={[where, reason]} />
            </p>
          ))}
        </>
      )}
    </section>
  );
}
