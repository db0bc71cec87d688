import { z } from "zod";
import { digestOf } from "../util/digest.ts";
import { MemvouchError } from "./errors.ts";
import { ownerSchema } from "./input.ts";
import { LIMITS } from "./limits.ts";
import { ROLES } from "./message.ts";
import { originProblem } from "./policy-origin.ts";
import { KINDS } from "./proposal.ts";
import { POLICY_NAMES, READY_POLICIES } from "./ready-policies.ts";

const MOST_RULES = 1000;
const UNNAMED = "default";

const name = z.string().trim().min(1).max(512);
/** YAML reads an unquoted `3` or `true` as something other than text. */
const label = z.preprocess(
  (value: string | number | boolean) => (typeof value === "number" || typeof value === "boolean" ? `${value}` : value),
  name,
);
const days = z.number().positive().max(365_000);
const origin = name.superRefine((pattern, context) => {
  const message = originProblem(pattern);
  if (message) context.addIssue({ code: "custom", message });
});

function oneOrMore<Item extends z.ZodType>(
  item: Item,
  most = MOST_RULES,
): z.ZodType<z.output<Item>[], z.input<Item> | z.input<Item>[]> {
  const list = z.array(item).min(1).max(most);
  return z.preprocess((value) => (Array.isArray(value) ? value : [value]), list) as never;
}

function rules<Rule extends z.ZodType>(rule: Rule): z.ZodDefault<z.ZodArray<Rule>> {
  return z.array(rule).max(MOST_RULES).default([]);
}

const selector = z.strictObject({
  channel: oneOrMore(z.enum(ROLES)).optional(),
  origin: oneOrMore(origin).optional(),
  kind: oneOrMore(z.enum(KINDS)).optional(),
  classification: oneOrMore(name).optional(),
});

const promotionRule = selector
  .extend({ action: z.enum(["automatic", "review", "never"]) })
  .refine((rule) => rule.action !== "automatic" || rule.channel !== undefined || rule.origin !== undefined, {
    message: "would promote text from anywhere, web pages included: name a channel or an origin",
  });

const accessRule = selector
  .extend({
    roles: oneOrMore(name).optional(),
    claims: z.record(name, oneOrMore(label)).optional(),
    intents: oneOrMore(name).optional(),
    purposes: oneOrMore(name).optional(),
    consent: name.optional(),
  })
  .refine((rule) => rule.roles ?? rule.claims ?? rule.intents ?? rule.purposes ?? rule.consent, {
    message: "restricts nothing: give roles, claims, intents, purposes or consent",
  });

const schema = z.strictObject({
  version: label.default(UNNAMED),
  extends: z.enum(POLICY_NAMES).optional(),
  promotion: rules(promotionRule),
  trustedOrigins: rules(z.strictObject({ origin: oneOrMore(origin), kind: oneOrMore(z.enum(KINDS)) })),
  shared: oneOrMore(ownerSchema, LIMITS.sharedSubjects).optional(),
  classifications: z.record(name, oneOrMore(name)).default({}),
  access: rules(accessRule),
  retention: rules(selector.extend({ days })),
  freshness: z.record(name, days).default({}),
  retiredVersions: rules(label),
  review: z
    .strictObject({ limitPerOrigin: z.int().min(0).default(20), agentErasures: oneOrMore(selector).optional() })
    .prefault({}),
  holdSuspectReplies: z.boolean().optional(),
  audit: z.strictObject({ days: z.number().min(0).default(90), queries: z.boolean().default(false) }).prefault({}),
  lifecycle: z
    .strictObject({
      activeLimit: z.int().positive().default(200_000),
      hideAfterDays: days.optional(),
      archiveAfterDays: days.optional(),
    })
    .prefault({}),
});

/** A policy with every default filled in. It is plain JSON; docs/policy.md describes each field. */
export type Policy = z.output<typeof schema>;
/** A policy as people write it. */
export type PolicyInput = z.input<typeof schema>;
/** The memories that a rule is about: those that match every field given. */
export type Selector = z.output<typeof selector>;

export interface PolicyProblem {
  readonly path: readonly PropertyKey[];
  /** Starts with the path, as in `promotion[0].action: …`. */
  readonly message: string;
}

function problem(path: readonly PropertyKey[], text: string): PolicyProblem {
  return { path, message: `${z.core.toDotPath(path) || "the policy"}: ${text}` };
}

/** A policy with the ready one that it extends written out. Its own rules come first, and so they win. */
function extended({ extends: name, ...own }: Policy): Policy {
  if (name === undefined) return own;
  const base = schema.parse(READY_POLICIES[name]);
  const merged = {
    ...own,
    promotion: [...own.promotion, ...base.promotion],
    trustedOrigins: [...own.trustedOrigins, ...base.trustedOrigins],
    shared: own.shared ?? base.shared,
    holdSuspectReplies: own.holdSuspectReplies ?? base.holdSuspectReplies,
  };
  return schema.parse(merged);
}

/** The policy, or all that is wrong with it. */
export function checkPolicy(input: unknown): Policy | PolicyProblem[] {
  const { data: written, error } = schema.safeParse(input);
  if (written) {
    const data = extended(written);
    // Decisions record the version, so two policies that name none must not share one.
    const isUnnamed = data.version === UNNAMED && JSON.stringify(data) !== JSON.stringify(schema.parse({}));
    if (isUnnamed) data.version = `unnamed-${digestOf(data).slice(0, 8)}`;
    const retired = data.retiredVersions.indexOf(data.version);
    return retired < 0 ? data : [problem(["retiredVersions", retired], "is this policy's own version")];
  }
  return error.issues.flatMap((issue) =>
    issue.code === "unrecognized_keys"
      ? issue.keys.map((key) => problem([...issue.path, key], "is not a setting; check its spelling and indentation"))
      : problem(issue.path, issue.message),
  );
}

export function parsePolicy(input: unknown): Policy {
  const checked = checkPolicy(input);
  if (!Array.isArray(checked)) return checked;
  const problems = checked.slice(0, 10).map(({ message }) => message);
  throw new MemvouchError("INVALID_POLICY", `The policy is not valid. ${problems.join("; ")}.`);
}

export const DEFAULT_POLICY: Policy = parsePolicy({});
