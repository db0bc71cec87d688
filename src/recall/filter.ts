import { z } from "zod";
import { instantOf, metadataSchema, nameSchema, originSchema, timeSchema } from "../domain/input.ts";
import { labelsOf } from "../domain/labels.ts";
import { isLessTrusted, type Memory, TRUST_LEVELS } from "../domain/memory.ts";
import { KINDS } from "../domain/proposal.ts";
import type { Query } from "../domain/query.ts";
import { DAY, type Instant } from "../domain/time.ts";
import { placeAt, seqOf } from "../indexing/postings.ts";
import { type Lookup, tagsFor } from "../ports/lookup.ts";
import { compileMetadataFilter } from "./metadata-filter.ts";

export const filterSchema = z.object({
  kinds: z.array(z.enum(KINDS)).readonly().optional().describe("Only these kinds"),
  session: nameSchema.optional().describe("Only from this conversation"),
  origin: originSchema.optional().describe("Only from this tool, URL or file"),
  metadata: metadataSchema.optional().describe('Only with such metadata, as in {"team":"ops","rank":{"$gte":2}}'),
  since: timeSchema.optional().describe("Only what was said at this time or later"),
  until: timeSchema.optional().describe("Only what was said before this time"),
  minTrust: z.enum(TRUST_LEVELS).optional().describe("Only what is trusted at least this far"),
  policyVersion: nameSchema.optional().describe("Only what was decided under this version of the policy"),
});

const BARE_DATE = /^\d{4}-\d\d-\d\d$/;

/** Says why a memory is left out, or nothing if it passes. */
export type Objection = (memory: Memory) => string | undefined;

export function compileFilter(filter: z.output<typeof filterSchema>): Objection {
  const { kinds, session, origin, minTrust, policyVersion } = filter;
  const [since, until] = boundsOf(filter);
  const matchesMetadata = filter.metadata && compileMetadataFilter(filter.metadata);
  return ({ kind, evidence, decision }) => {
    if (kinds && !kinds.includes(kind)) return "of another kind than was asked for";
    if (session !== undefined && evidence.session !== session) return "from another conversation";
    if (origin !== undefined && evidence.origin !== origin) return "from another origin";
    if (evidence.at < since || evidence.at >= until) return "said outside the period that was asked for";
    if (minTrust && isLessTrusted(decision.trust, minTrust)) return "less trusted than was asked for";
    if (policyVersion !== undefined && decision.policy !== policyVersion) return "decided under another policy version";
    if (matchesMetadata && !matchesMetadata(evidence.metadata)) return "its metadata does not match";
    return undefined;
  };
}

/** What the indexes alone can tell of a filter, if anything. Call it inside `lookup.read`. */
export function narrowingOf(filter: z.output<typeof filterSchema>, lookup: Lookup): Query["mayAdmit"] {
  const { kinds, session, origin, minTrust, metadata } = filter;
  const [since, until] = boundsOf(filter);
  if ([kinds, session, origin, minTrust, metadata, filter.since, filter.until].every((part) => part === undefined))
    return undefined;
  const kindTags = tagsFor(kinds ?? KINDS);
  const trustTags = tagsFor(TRUST_LEVELS.slice(minTrust ? TRUST_LEVELS.indexOf(minTrust) : 0));
  const plainValues = Object.entries(metadata ?? {}).filter(
    ([key, value]) => !key.startsWith("$") && typeof value !== "object",
  );
  const labelled = labelsOf({ session, origin, metadata: Object.fromEntries(plainValues) }).map((label) =>
    lookup.list("label", label),
  );
  const moved = new Set(labelled.length > 0 ? partlyErased(lookup) : []);
  return ({ seq, tags, at }) =>
    (tags & kindTags) !== 0 &&
    (tags & trustTags) !== 0 &&
    at >= since &&
    at < until &&
    (moved.has(seq) || labelled.every((list) => list.includes(placeAt(seq))));
}

/** The positions of the messages that may have a label. */
export function positionsLabelled(lookup: Lookup, label: string): number[] {
  return [...lookup.list("label", label).places().map(seqOf), ...partlyErased(lookup)];
}

/** What is left of such a message is filed at a later position than the one that its memories have. */
function partlyErased(lookup: Lookup): number[] {
  return lookup
    .list("type", "remainder")
    .places()
    .flatMap((place) => {
      const record = lookup.recordAt(seqOf(place));
      return (record?.type === "evidence" && lookup.record(record.payload?.standsFor ?? "")?.seq) || [];
    });
}

function boundsOf({ since, until }: z.output<typeof filterSchema>): [since: Instant, until: Instant] {
  const isOneDay = since === until && typeof until === "string" && BARE_DATE.test(until);
  return [instantOf(since) ?? -Infinity, (instantOf(until) ?? Infinity) + (isOneDay ? DAY : 0)];
}
