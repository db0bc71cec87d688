import { useEffect, useState } from "preact/hooks";
import type { ImportSummary } from "../../../../src/operations/import.ts";
import { standardOffset } from "../../format.ts";
import { announceChange } from "../../loading.ts";

export interface Upload {
  readonly id: number;
  readonly file: File;
  readonly subject: string;
  readonly sent: number;
  readonly summary?: ImportSummary;
  readonly error?: Error;
}

/** Kept outside the view, so that an upload goes on and its result stays while another view is open. */
let uploads: readonly Upload[] = [];
let onUpdate: ((all: readonly Upload[]) => void) | undefined;
let queue = Promise.resolve();

export function useUploads(subject: string): Upload[] {
  const [all, setAll] = useState(uploads);
  useEffect(() => {
    onUpdate = setAll;
    setAll(uploads);
  }, []);
  return all.filter((upload) => upload.subject === subject);
}

function put(upload: Upload): void {
  uploads = [upload, ...uploads.filter(({ id }) => id !== upload.id)].sort((a, b) => b.id - a.id);
  onUpdate?.(uploads);
}

/** Sends one file at a time. With an `id`, it is another try at that upload. */
export function startUpload(
  key: string,
  { id = uploads.length, file, subject }: Pick<Upload, "file" | "subject"> & Partial<Upload>,
  options: Record<string, string>,
): void {
  const upload = { id, file, subject, sent: 0 };
  const given = Object.entries({
    subject,
    name: file.name,
    utcOffset: standardOffset(),
    askForUser: "true",
    ...options,
  });
  const query = new URLSearchParams(given.filter(([, value]) => value !== ""));
  put(upload);
  queue = queue.then(async () => {
    await send(file, key, query, (sent) => put({ ...upload, sent })).then(
      (summary) => put({ ...upload, summary }),
      (error) => put({ ...upload, error }),
    );
    announceChange();
  });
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
      const { code, detail = "The connection broke. Try again: it goes on where it stopped." } = request.response ?? {};
      if (request.status === 200) resolve(request.response);
      else reject(Object.assign(new Error(detail), { code }));
    };
    request.send(file);
  });
}
