import { z } from "zod";
import { MemvouchError } from "../../../domain/errors.ts";
import { instantOf, metadataSchema, ownerSchema, parseInput, timeSchema } from "../../../domain/input.ts";
import { isJsonObject, type Json, type Metadata } from "../../../domain/message.ts";
import { KINDS } from "../../../domain/proposal.ts";
import { toIso } from "../../../domain/time.ts";
import { type Account, entityOf, subjectOf } from "./account.ts";
import { unsupported } from "./requests.ts";

/** Each subject has an index of its own, so a filter that names none has to open them all. */
const MOST_SUBJECTS = 1000;
const ENTITY_KEYS = ["user_id", "agent_id", "app_id", "run_id"];
const COMPARISONS = ["eq", "ne", "gt", "gte", "lt", "lte", "in", "nin"];
const ALWAYS = {};
const NEVER = { $or: [] };
const namesSchema = z.array(ownerSchema);

type Clause = readonly [key: string, operand: Json];

/** One subject to read, and the options of `list` and `search` that pick the matching memories in it. */
export interface SubjectFilter {
  readonly subject: string;
  readonly filter: object;
}

/** The conditions that must all hold, with nested ANDs flattened. */
function clausesOf(filters: Json): Clause[] {
  if (Array.isArray(filters)) return filters.flatMap(clausesOf);
  if (!isJsonObject(filters))
    throw new MemvouchError("INVALID_INPUT", "filters: AND, OR and NOT take a list of objects.");
  return Object.entries(filters).flatMap(([key, operand]) => (key === "AND" ? clausesOf(operand) : [[key, operand]]));
}

function branchesOf(operand: Json): Clause[][] {
  return [operand].flat().map((branch) => clausesOf(branch as Json));
}

/** The ids that a condition asks for or, if `except`, rules out. */
function idsOf(key: string, operand: Json): { names: string[]; except: boolean } {
  if (operand === "*") return { names: [], except: true };
  const [[operator, value] = [], ...others] = isJsonObject(operand)
    ? Object.entries(operand)
    : [["in", operand] as const];
  if (others.length > 0 || !["eq", "in", "ne"].includes(operator ?? ""))
    throw unsupported(`this condition on ${key}`, 'Use an id, "*", in or ne');
  return { names: parseInput(namesSchema, [value].flat(), `filters.${key}`), except: operator === "ne" };
}

function metadataTest(operand: Json): Json {
  if (operand === "*") return { $exists: true };
  if (!isJsonObject(operand)) return operand;
  return Object.fromEntries(
    Object.entries(operand).map(([key, inner]) => {
      if (key === "contains" || key === "icontains") throw unsupported(`${key} on metadata`, "Use eq or in");
      return COMPARISONS.includes(key) ? [`$${key}`, inner] : [key, metadataTest(inner)];
    }),
  );
}

// A filter may nest only so deep, so these two add a level only where one is needed.
function allOf(tests: readonly Metadata[]): Metadata {
  const entries = tests.flatMap((test) => Object.entries(test));
  if (tests.includes(NEVER)) return NEVER;
  if (entries.length === 0) return ALWAYS;
  return new Set(entries.map(([key]) => key)).size === entries.length ? Object.fromEntries(entries) : { $and: tests };
}

function anyOf(tests: readonly Metadata[]): Metadata {
  const [first = NEVER, ...others] = tests.filter((test) => test !== NEVER);
  if (tests.includes(ALWAYS)) return ALWAYS;
  return others.length === 0 ? first : { $or: [first, ...others] };
}

/** The clauses as a filter on the metadata of one subject's memories. `user` is absent if the subject is no user. */
function translate(clauses: readonly Clause[], user: string | undefined): Metadata {
  const tests = clauses.map(([key, operand]): Metadata => {
    if (key === "OR" || key === "NOT") {
      const any = anyOf(branchesOf(operand).map((branch) => translate(branch, user)));
      return key === "OR" ? any : { $not: any };
    }
    if (key === "metadata") return metadataTest(parseInput(metadataSchema, operand, "filters.metadata")) as Metadata;
    if (key === "created_at" || key === "categories") throw unsupported(`${key} under OR or NOT`, "Put it under AND");
    if (!ENTITY_KEYS.includes(key))
      throw unsupported(`the filter ${key}`, `Use ${ENTITY_KEYS.join(", ")}, metadata, created_at or categories`);
    const { names, except } = idsOf(key, operand);
    if (key === "user_id") return user !== undefined && names.includes(user) !== except ? ALWAYS : NEVER;
    const wanted = names.length === 1 ? (names[0] as string) : { $in: names };
    return { mem0: { [key]: except ? { $exists: true, $nin: names } : wanted } };
  });
  return allOf(tests);
}

/** The conditions on time and kind, which are options of their own. */
function optionsOf(clauses: readonly Clause[]): object {
  let [since, until] = [-Infinity, Infinity];
  let kinds: readonly string[] | undefined;
  for (const [key, operand] of clauses) {
    for (const [operator, value] of Object.entries(isJsonObject(operand) ? operand : { in: operand })) {
      if (key === "categories" && (operator === "in" || operator === "contains")) {
        const wanted = parseInput(z.array(z.enum(KINDS)), [value].flat(), "categories");
        kinds = wanted.filter((kind) => kinds?.includes(kind) ?? true);
      } else if (key === "created_at" && ["gt", "gte", "lt", "lte"].includes(operator)) {
        const time = parseInput(timeSchema, value, "created_at");
        const start = instantOf(time) as number;
        // A bare date stands for the whole of its day.
        const end = start + (time.length === 10 ? 86_400_000 : 1);
        if (operator.startsWith("gt")) since = Math.max(since, operator === "gte" ? start : end);
        else until = Math.min(until, operator === "lte" ? end : start);
      } else throw unsupported(`${operator} on ${key}`, "Use in on categories, and gt, gte, lt or lte on created_at");
    }
  }
  const bound = (at: number): string | undefined => (Number.isFinite(at) ? toIso(at) : undefined);
  return { since: bound(since), until: bound(until), kinds };
}

function entityClauses(clauses: readonly Clause[]): Clause[] {
  return clauses.flatMap(([key, operand]): Clause[] => {
    if (key === "OR") return branchesOf(operand).flatMap(entityClauses);
    return ENTITY_KEYS.includes(key) ? [[key, operand]] : [];
  });
}

/** Only the users and agents that a filter names are read, so that "this user OR this agent" shows no other user. */
async function subjectsFor(account: Account, clauses: readonly Clause[]): Promise<string[]> {
  const mentions = entityClauses(clauses).map(([key, operand]) => ({ key, ...idsOf(key, operand) }));
  if (mentions.length === 0)
    throw new MemvouchError("INVALID_INPUT", "filters: give at least one of user_id, agent_id, app_id and run_id.");
  const owners = mentions.filter(({ key }) => key === "user_id" || key === "agent_id");
  const isOpen = owners.every(({ except }) => except) || owners.some(({ key, except }) => except && key === "user_id");
  const subjects = isOpen
    ? await account.subjects()
    : owners.flatMap(({ key, names, except }) =>
        (except ? [] : names).map((name) =>
          key === "user_id" ? subjectOf("user", name) : account.subjectFor({ agent_id: name }),
        ),
      );
  if (subjects.length > MOST_SUBJECTS) {
    throw new MemvouchError("INVALID_INPUT", `filters: one call reads at most ${MOST_SUBJECTS} users. Name a user_id.`);
  }
  return [...new Set(subjects)];
}

/** Turns mem0's filters into memvouch's, so that they apply before the cut to the best few. */
export async function select(account: Account, filters: readonly Json[]): Promise<SubjectFilter[]> {
  const clauses = clausesOf(filters);
  const isOption = ([key]: Clause): boolean => key === "created_at" || key === "categories";
  const options = optionsOf(clauses.filter(isOption));
  const conditions = clauses.filter((clause) => !isOption(clause));
  // Tried out first, so that a bad filter is refused even when there is nobody to read.
  translate(conditions, undefined);
  return (await subjectsFor(account, conditions)).map((subject) => {
    const { type, name } = entityOf(subject);
    return { subject, filter: { ...options, metadata: translate(conditions, type === "user" ? name : undefined) } };
  });
}
