import { DEFAULT_POLICY, type Policy, parsePolicy } from "../../domain/policy.ts";
import type { Store } from "../../ports/store.ts";

const SETTING = "policy";

/** A store keeps the policy that it was last given, so that opening it without one never loosens the rules. */
export async function policyInForce(store: Store, given: Policy | undefined): Promise<Policy> {
  const stored = await store.setting(SETTING);
  if (!given) return stored === undefined ? DEFAULT_POLICY : parsePolicy(JSON.parse(stored));
  if (JSON.stringify(given) !== stored) await store.setSetting(SETTING, JSON.stringify(given));
  return given;
}
