import { createHash } from "node:crypto";
import type { Evidence } from "../../domain/evidence.ts";
import { type Link, type Memory, memoryId, type Trust, toMemory } from "../../domain/memory.ts";
import type { Kind, Mood } from "../../domain/proposal.ts";
import type { MemoryRow } from "../../ports/store.ts";
import { verdictsOfFormat1 } from "../../revise/format-1.ts";
import { restsOnVerdict } from "../../revise/links.ts";

/** What most memories do not have. */
type Extras = Partial<
  Pick<
    Memory,
    | "dates"
    | "links"
    | "validFrom"
    | "validTo"
    | "filler"
    | "quoted"
    | "verdicts"
    | "uncompared"
    | "shelf"
    | "shelvedOnPurpose"
  > &
    Pick<Memory["decision"], "classifications" | "derivesFrom">
>;

/** A row's JSON. It is a list, since the names of its fields would take more room than their values. */
type Detail = [
  end: number,
  kind: Kind,
  mood: Mood,
  about: string | null,
  entities: readonly string[],
  confidence: number,
  rationale: string,
  proposer: string,
  rule: string,
  trust: Trust,
  policy: string,
  extras: Extras,
  /** Absent from rows that were written before there were checksums. */
  checksum?: string,
];

const NONE: readonly never[] = [];

function unlessEmpty<T>(list: readonly T[]): readonly T[] | undefined {
  return list.length > 0 ? list : undefined;
}

/** Covers a row, and how many units its message has, so that the loss of one shows in the others. */
function checksumOf({ seq, start, outcome, detail, embedding }: MemoryRow, units: number): string {
  const hash = createHash("sha256").update(`${seq} ${start} ${outcome} ${units} ${detail}`);
  return hash
    .update(embedding ?? "")
    .digest("base64url")
    .slice(0, 11);
}

/** Whether a row is as it was written, if it has a checksum to tell by. */
export function rowMatchesChecksum(row: MemoryRow, units: number): boolean | undefined {
  const [, body, checksum] = /^(.*\}),"([^"]*)"\]$/s.exec(row.detail) ?? [];
  return checksum === undefined ? undefined : checksum === checksumOf({ ...row, detail: `${body}]` }, units);
}

export function toRow(memory: Memory, units: number): MemoryRow {
  const { evidence, span, embedding, kind, mood, about = null, entities, confidence, rationale, proposer } = memory;
  const { validFrom, validTo, filler, quoted, dates, links, verdicts, uncompared, shelf, shelvedOnPurpose } = memory;
  const { outcome, rule, trust, policy, classifications, derivesFrom } = memory.decision;
  const extras = {
    dates: unlessEmpty(dates),
    links: unlessEmpty<Link>(links),
    // A row with no list of verdicts is read as one of format 1.
    verdicts: verdicts ?? (links.some(restsOnVerdict) || evidence.channel === "agent" ? NONE : undefined),
    uncompared,
    shelf,
    shelvedOnPurpose,
    validFrom,
    validTo,
    filler,
    quoted,
    classifications,
    derivesFrom,
  };
  const detail: Detail = [
    span.end,
    kind,
    mood,
    about,
    entities,
    confidence,
    rationale,
    proposer,
    rule,
    trust,
    policy,
    extras,
  ];
  const row = { seq: evidence.seq, start: span.start, outcome, detail: JSON.stringify(detail), embedding };
  return { ...row, detail: `${row.detail.slice(0, -1)},"${checksumOf(row, units)}"]` };
}

export function fromRow({ start, outcome, detail, embedding }: MemoryRow, evidence: Evidence): Memory {
  const [end, kind, mood, about, entities, confidence, rationale, proposer, rule, trust, policy, extras]: Detail =
    JSON.parse(detail);
  const { dates = NONE, links = NONE, validFrom, validTo, filler, quoted, classifications, derivesFrom } = extras;
  const span = { start, end };
  const id = memoryId(evidence, span);
  const noteRule = evidence.channel === "agent" ? rule : undefined;
  const {
    verdicts = unlessEmpty(verdictsOfFormat1(id, links, noteRule)),
    uncompared,
    shelf,
    shelvedOnPurpose,
  } = extras;
  const text = evidence.content.slice(start, end);
  // biome-ignore format: a list of names reads best as a paragraph
  const candidate = {
    id, evidence, text, proposer, embedding, span, kind, mood, about: about ?? undefined, entities, dates,
    validFrom, validTo, confidence, rationale, filler, quoted, verdicts, uncompared, shelf, shelvedOnPurpose,
  };
  return toMemory(candidate, { outcome, rule, trust, policy, classifications, derivesFrom }, links);
}
