import type { z } from "zod";
import type { Utterance } from "../../domain/evidence.ts";
import { instantOf, localTimeOf, type messageSchema } from "../../domain/input.ts";
import type { Metadata } from "../../domain/message.ts";
import type { Instant } from "../../domain/time.ts";
import { redactSecrets } from "../../gate/secrets.ts";

/** A message as it goes on the ledger. Secrets are taken out here, so they are never stored. */
export function toUtterance(message: z.output<typeof messageSchema>, now: Instant): Utterance {
  const { role, content, at, origin, metadata, expiresAt, ...labels } = message;
  return {
    channel: role,
    content: redactSecrets(content),
    ...(at === undefined ? { at: now, utcOffset: 0 } : localTimeOf(at)),
    ...labels,
    origin: origin && redactSecrets(origin),
    metadata: metadata && redactJson<Metadata>(metadata),
    expiresAt: instantOf(expiresAt),
  };
}

export function redactJson<T>(value: T): T {
  return JSON.parse(JSON.stringify(value), (key, inner) =>
    typeof inner === "string" ? redactField(key, inner) : inner,
  );
}

/** A secret may be known only by its field's name, as in `{ password: "…" }`. */
function redactField(key: string, value: string): string {
  const redacted = redactSecrets(value);
  const labelled = redactSecrets(`${key}: ${redacted}`);
  return labelled.startsWith(`${key}: `) ? labelled.slice(key.length + 2) : redacted;
}
