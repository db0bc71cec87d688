import { z } from "zod";
import { instantOf, metadataSchema, nameSchema, originSchema, timeSchema } from "../domain/input.ts";
import { isLessTrusted, type Memory, TRUST_LEVELS } from "../domain/memory.ts";
import { KINDS } from "../domain/proposal.ts";
import { DAY } from "../domain/time.ts";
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
  const since = instantOf(filter.since) ?? -Infinity;
  const isOneDay = filter.since === filter.until && typeof filter.until === "string" && BARE_DATE.test(filter.until);
  const until = (instantOf(filter.until) ?? Infinity) + (isOneDay ? DAY : 0);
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
