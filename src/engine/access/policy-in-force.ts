import { DEFAULT_POLICY, type Policy, parsePolicy } from "../../domain/policy.ts";
import type { Store } from "../../ports/store.ts";
import type { Engine } from "../engine.ts";

const SETTING = "policy";
const QUERIES_SETTING = "audited queries";

/** A store keeps the policy that it was last given, so that opening it without one never loosens the rules. */
export async function policyInForce(store: Store, given: Policy | undefined): Promise<Policy> {
  const stored = await store.setting(SETTING);
  if (!given) return stored === undefined ? DEFAULT_POLICY : parsePolicy(JSON.parse(stored));
  if (JSON.stringify(given) === stored) return given;
  if (stored !== undefined && JSON.parse(stored).audit?.queries) await store.setSetting(QUERIES_SETTING, "yes");
  await store.setSetting(SETTING, JSON.stringify(given));
  return given;
}

/** Whether this policy or an earlier one has put the words of requests into the audit trail. */
export async function hasAuditedQueries(store: Store): Promise<boolean> {
  return (await policyInForce(store, undefined)).audit.queries || (await store.setting(QUERIES_SETTING)) !== undefined;
}

interface Known {
  policy: Policy;
  text: string;
  reading?: Promise<string | undefined>;
}

const knownByStore = new WeakMap<Store, Known>();

/** The engine for one call, under the policy that the store has now, whichever process put it there. */
export async function underCurrentPolicy(engine: Engine): Promise<Engine> {
  const { store, policy } = engine;
  const known = knownByStore.get(store) ?? { policy, text: JSON.stringify(policy) };
  knownByStore.set(store, known);
  // Calls that arrive together share one query, and so go on in the order of their arrival.
  known.reading ??= store.setting(SETTING).finally(() => {
    known.reading = undefined;
  });
  const text = (await known.reading) ?? known.text;
  if (text !== known.text) Object.assign(known, { policy: parsePolicy(JSON.parse(text)), text });
  return { ...engine, policy: known.policy };
}
