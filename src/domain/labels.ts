import { type Utterance, withoutVersion } from "./evidence.ts";

export type Labelled = Pick<Utterance, "session" | "origin" | "metadata"> & {
  readonly authored?: { readonly proposer: string };
};

/**
 * What callers filter, revoke and erase by: a session, an origin, a proposer's name, and each plain value at the top of the
 * metadata or in a list there.
 */
export function labelsOf({ session, origin, authored, metadata = {} }: Labelled): string[] {
  const named = Object.entries({ session, origin, proposer: authored && withoutVersion(authored.proposer) });
  const plain = Object.entries(metadata).flatMap(([key, values]) =>
    [values].flat().flatMap((value) => (typeof value === "object" ? [] : `metadata ${JSON.stringify([key, value])}`)),
  );
  return [...named.flatMap(([name, value]) => (value === undefined ? [] : `${name} ${value}`)), ...plain];
}
