import { z } from "zod";
import { ownerSchema } from "../../domain/input.ts";
import { LIMITS } from "../../domain/limits.ts";
import { type Scope, scopeOf } from "../../domain/scope.ts";
import { label } from "../../recall/compile/quote.ts";
import { countTokens, mostTokens } from "../../text/tokens/count.ts";
import type { Engine } from "../engine.ts";
import { grantTo } from "./reader.ts";
import type { RecallOptions, RecallResult } from "./recall.ts";

export const alongsideSchema = z
  .array(ownerSchema)
  .max(LIMITS.sharedSubjects)
  .readonly()
  .optional()
  .describe("Also serve what these subjects have shared (default: those that the policy names)");

type Options = Pick<RecallOptions, "alongside" | "sharedBy" | "afterSeq"> & { readonly budgetTokens: number };

/** The line breaks between the parts, and what joining them may add. */
const JOINS = 4;

/**
 * Serves what other subjects have shared after the subject's own memory, in one budget. They have half of it at most,
 * and the subject has all that they leave. Each is read as `sharedBy` reads it, under its own grants and audit trail.
 */
export async function withShared<Given extends Options, Result extends RecallResult & { readonly omitted?: number }>(
  engine: Engine,
  scope: Scope,
  options: Given,
  read: (options: Given) => Promise<Result>,
): Promise<Result> {
  const owners = await sharersWith(engine, scope, options);
  const parts: Result[] = [];
  let [spent, omitted] = [0, 0];
  for (const [index, sharedBy] of owners.entries()) {
    const heading = `Shared knowledge, from “${label(sharedBy)}”:`;
    const allowance = Math.floor((options.budgetTokens / 2 - spent) / (owners.length - index));
    const budgetTokens = Math.max(0, allowance - mostTokens(heading) - JOINS);
    // A position on the subject's ledger means nothing on another.
    const part = await read({ ...options, sharedBy, budgetTokens, afterSeq: undefined });
    omitted += part.omitted ?? 0;
    if (part.context === "") continue;
    const context = `${heading}\n${part.context}`;
    parts.push({ ...part, context, items: part.items.map((item) => ({ ...item, sharedBy })) });
    spent += mostTokens(context) + JOINS / 2;
  }
  const alone = await read({ ...options, budgetTokens: options.budgetTokens - spent });
  const own = alone.omitted === undefined ? alone : { ...alone, omitted: alone.omitted + omitted };
  if (parts.length === 0) return own;
  const context = [own, ...parts].flatMap((part) => part.context || []).join("\n\n");
  return { ...own, context, tokens: countTokens(context), items: [own, ...parts].flatMap(({ items }) => items) };
}

/** A subject that the caller names must have given a grant. One that the policy names may have none in this tenant. */
async function sharersWith(engine: Engine, scope: Scope, { alongside, sharedBy }: Options): Promise<string[]> {
  const named = alongside ?? (sharedBy === undefined ? engine.policy.shared : undefined);
  const owners: string[] = [];
  for (const owner of new Set(named)) {
    if (owner === (sharedBy ?? scope.subject)) continue;
    if (alongside || grantTo(scope, await engine.scopes.open(scopeOf(scope.tenant, owner)))) owners.push(owner);
  }
  return owners;
}
