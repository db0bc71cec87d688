import type { Evidence, Utterance } from "../../domain/evidence.ts";
import type { Ledger } from "../../ledger/ledger.ts";
import type { EvidenceReceipt } from "./receipt.ts";

/** How many entries of other conversations may stand among those of a history that is sent again. */
const REACH = 2000;
/** How many places in a history are tried as the end of what is stored. */
const MOST_TRIES = 16;

/** A stored message, or only the id of one that was erased. */
type Stored = { readonly id: string; readonly evidence?: Evidence };

/**
 * Chat programs send a whole history with each new message, often with no refs. This finds the longest start of such a
 * history that is how its conversation ends on the ledger. `now` is the time given to messages that came with none.
 */
export function alreadyStored(ledger: Ledger, history: readonly Utterance[], now: number): EvidenceReceipt[] {
  const session = history[0]?.session;
  const isOneHistory = history.every((said) => said.ref === undefined && !said.authored && said.session === session);
  if (history.length < 2 || !isOneHistory) return [];
  const channels = new Set(history.map(({ channel }) => channel));
  const newestFirst = ledger.records
    .slice(-(history.length + REACH))
    .flatMap(({ id, type, payload }): Stored | [] => {
      const evidence = ledger.evidence.get(id);
      if (!evidence) return type === "evidence" && !payload ? { id } : [];
      const belongs = evidence.session === session && channels.has(evidence.channel) && !evidence.authored;
      return belongs && !evidence.replaces && !ledger.isUndone(evidence.seq) ? { id, evidence } : [];
    })
    .reverse();
  // An erased message matches anything, so a new one must not be taken for it.
  const stored = newestFirst.slice(
    Math.max(
      0,
      newestFirst.findIndex(({ evidence }) => evidence),
    ),
  );
  const ends = history.flatMap((said, at) => (isSame(stored[0], said, now) ? at + 1 : []));
  for (const end of ends.slice(-MOST_TRIES).reverse()) {
    const receipts = matched(history.slice(0, end), stored, now);
    // The very same list in one voice may be meant again, as a batch of readings is. A dialogue is not.
    if (receipts) return end === history.length && channels.size === 1 ? [] : receipts;
  }
  return [];
}

function matched(start: readonly Utterance[], stored: readonly Stored[], now: number): EvidenceReceipt[] | undefined {
  const receipts: EvidenceReceipt[] = [];
  let at = 0;
  for (const said of start.toReversed()) {
    let next = at;
    while (stored[next] && !stored[next]?.evidence) next++;
    // What was erased may have been left out of the history, or have belonged to another conversation.
    if (isSame(stored[next], said, now)) at = next;
    else if (next === at) return undefined;
    const { id, evidence } = stored[at++] as Stored;
    receipts.push({ id, status: evidence ? "known" : "erased" });
  }
  return receipts.reverse();
}

function isSame(stored: Stored | undefined, said: Utterance, now: number): boolean {
  const evidence = stored?.evidence;
  if (evidence?.channel !== said.channel || evidence.name !== said.name || evidence.origin !== said.origin)
    return false;
  if (evidence.key !== said.key || (said.at !== now && said.at !== evidence.at)) return false;
  if (!evidence.survivors) return evidence.content === said.content;
  const survives = ({ span }: { span: { start: number; end: number } }): boolean =>
    said.content.startsWith(evidence.content.slice(span.start, span.end), span.start);
  return evidence.content.length === said.content.length && evidence.survivors.every(survives);
}
