import type { z } from "zod";
import type { Utterance } from "../../domain/evidence.ts";
import { instantOf, localTimeOf, type messageSchema } from "../../domain/input.ts";
import type { Metadata } from "../../domain/message.ts";
import type { Instant } from "../../domain/time.ts";
import { redactSecrets } from "../../gate/secrets/redact.ts";
import { piecesOf } from "../../propose/cut/units.ts";
import { isRecord } from "../../util/reply-json.ts";

/** A message as it goes on the ledger. Secrets are taken out here, so they are never stored. */
export function toUtterance(message: z.output<typeof messageSchema>, now: Instant): Utterance {
  const { role, content, at, origin, metadata, expiresAt, ...labels } = message;
  const words = { channel: role, content: redactSecrets(content) };
  return {
    ...words,
    pieces: piecesOf(words),
    ...(at === undefined ? { at: now, utcOffset: 0 } : localTimeOf(at)),
    ...labels,
    origin: origin && redactSecrets(origin),
    metadata: metadata && redactJson<Metadata>(metadata),
    expiresAt: instantOf(expiresAt),
  };
}

/** Where the integrations keep their callers' ids. Things are found and erased by these, however like a secret they look. */
const ADDRESSES: Readonly<Record<string, RegExp>> = { mem0: /^(agent|app|run)_id$/, langgraph: /^\d+$/ };

export function redactJson<T>(value: T): T {
  const redacted = JSON.parse(JSON.stringify(value), (key, inner) =>
    typeof inner === "string" ? redactField(key, inner) : inner,
  );
  for (const [label, field] of Object.entries(ADDRESSES)) {
    const ids = (value as Metadata | null)?.[label];
    for (const [key, id] of isRecord(ids) ? Object.entries(ids) : []) {
      if (field.test(key) && typeof id === "string") redacted[label][key] = id;
    }
  }
  return redacted;
}

/** A secret may be known only by its field's name, as in `{ password: "…" }`. */
function redactField(key: string, value: string): string {
  const redacted = redactSecrets(value);
  const labelled = redactSecrets(`${key}: ${redacted}`);
  return labelled.startsWith(`${key}: `) ? labelled.slice(key.length + 2) : redacted;
}
