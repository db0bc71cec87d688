import type { Evidence, Utterance } from "../../domain/evidence.ts";
import { labelsOf } from "../../domain/labels.ts";
import { placeAt } from "../../indexing/postings.ts";
import { chunks } from "../../util/chunks.ts";
import { positions } from "../state/paging.ts";
import type { ScopeState } from "../state/scope-state.ts";
import type { EvidenceReceipt } from "./receipt.ts";

/** How many entries of other conversations may stand among those of a history that is sent again. */
const REACH = 2000;
const LEAST_PAGE = 16;
/** How many places in a history are tried as the end of what is stored. */
const MOST_TRIES = 16;

/** A stored message, or only the id of one that was erased. */
type Stored = { readonly id: string; readonly evidence?: Evidence };

/**
 * Chat programs send a whole history with each new message, often with no refs. This finds the longest start of such a
 * history that is how its conversation ends on the ledger. `now` is the time given to messages that came with none.
 */
export function alreadyStored(state: ScopeState, history: readonly Utterance[], now: number): EvidenceReceipt[] {
  const session = history[0]?.session;
  const isOneHistory = history.every((said) => said.ref === undefined && !said.authored && said.session === session);
  if (history.length < 2 || !isOneHistory) return [];
  const channels = new Set(history.map(({ channel }) => channel));
  const storedAt = (seq: number): Stored | [] => {
    const [record, evidence] = [state.recordAt(seq), state.evidenceAt(seq)];
    if (!evidence) return record?.type === "evidence" && !record.payload ? { id: record.id } : [];
    const belongs = evidence.session === session && channels.has(evidence.channel) && !evidence.authored;
    return belongs && !evidence.replaces && !state.ledger.isUndone(seq) ? { id: evidence.id, evidence } : [];
  };
  const newestFirst: Stored[] = [];
  const { misses } = state;
  for (const seqs of chunks(
    candidatesIn(state, session, history.length + REACH),
    Math.max(history.length, LEAST_PAGE),
  )) {
    newestFirst.push(...seqs.flatMap(storedAt));
    const last = newestFirst.find(({ evidence }) => evidence);
    const isNoResend = last && !history.some((said) => isSame(last, said, now));
    if (state.misses > misses || isNoResend || newestFirst.filter(({ evidence }) => evidence).length >= history.length)
      break;
  }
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
    // An identical list from one channel may be new data, such as a batch of readings. An identical dialogue is a
    // resend.
    if (receipts) return end === history.length && channels.size === 1 ? [] : receipts;
  }
  return [];
}

/** The positions at which a conversation's messages may stand, newest first. An erased message is in no index. */
function candidatesIn(state: ScopeState, session: string | undefined, reach: number): number[] {
  const { seq: end, erased } = state.head;
  const labelled = session === undefined ? undefined : state.list("label", labelsOf({ session })[0]);
  return [...positions(end, Math.max(1, end - reach + 1), -1)].filter(
    (seq) => seq <= erased || (labelled?.includes(placeAt(seq)) ?? true),
  );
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
  // mem0's routes keep what was said to each agent and application apart by this label alone.
  if (JSON.stringify(evidence.metadata?.mem0) !== JSON.stringify(said.metadata?.mem0)) return false;
  if (!evidence.survivors) return evidence.content === said.content;
  const survives = ({ span }: { span: { start: number; end: number } }): boolean =>
    said.content.startsWith(evidence.content.slice(span.start, span.end), span.start);
  return evidence.content.length === said.content.length && evidence.survivors.every(survives);
}
