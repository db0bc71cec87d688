import { openMemory, type RemoteMemory } from "../../src/client/index.ts";
import { Transport } from "../../src/client/transport.ts";
import type { Caller } from "../../src/domain/api-key.ts";
import type { ScopedMemory } from "../../src/index.ts";
import type { ROLES_FOR } from "../../src/operations/roles.ts";
import type { Params } from "./route.ts";

/** In session storage, so that it goes with the tab. */
const STORED_KEY = "memvouch key";

export type Permission = keyof typeof ROLES_FOR;

export interface Session extends Caller {
  readonly key: string;
  readonly memory: RemoteMemory;
  may(operation: Permission): boolean;
}

export interface ViewProps {
  readonly session: Session;
  readonly subject: string;
  readonly scope: ScopedMemory;
  readonly params: Params;
}

export async function signIn(key: string): Promise<Session> {
  const options = { url: location.origin, key };
  const response = await new Transport(options).send("me");
  const { operations, ...caller } = (await response.json()) as Caller & { operations: string[] };
  sessionStorage.setItem(STORED_KEY, key);
  return { ...caller, key, memory: await openMemory(options), may: (operation) => operations.includes(operation) };
}

export function linkedKey(): string | undefined {
  return /^#key=([\w-]+)$/.exec(location.hash)?.[1];
}

/** Signs in with the key in a sign-in link, which is taken out of the address at once, or with this tab's own. */
export async function resume(): Promise<Session | undefined> {
  const linked = linkedKey();
  if (linked) history.replaceState(null, "", location.pathname);
  const key = linked ?? sessionStorage.getItem(STORED_KEY);
  return key ? signIn(key) : undefined;
}

export function signOut(): void {
  sessionStorage.clear();
  location.reload();
}
