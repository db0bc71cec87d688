import type { Citation } from "../../domain/evidence.ts";
import { type Candidate, isLessTrusted, type Memory, type Trust } from "../../domain/memory.ts";
import { type Kind, SELF } from "../../domain/proposal.ts";
import { echoedBy } from "../paraphrase/laundering.ts";
import { repetitionOf, supportOf } from "../paraphrase/repetition.ts";
import { documentsBehind, promptsBehind, resemblesIntake } from "../paraphrase/resemblance.ts";
import { contentOf, shared } from "../paraphrase/wording.ts";
import { type GateContext, hold, promote, reject, type TrustVerdict } from "../verdict.ts";
import { isHighRisk, targetsMemory } from "./cues.ts";
import { intakeBefore } from "./exposure.ts";
import { additionsTo, type CitedPassage, passagesOf } from "./grounding.ts";
import { isWithheld } from "./sources.ts";

const NOMINEES = 8;
const STANDING: readonly Kind[] = ["instruction", "preference", "constraint"];

/** Assesses a memory that a model or an agent wrote. */
export function assessAuthored(candidate: Candidate, context: GateContext): TrustVerdict {
  const cites = candidate.evidence.authored?.cites ?? [];
  const verdict = cites.length > 0 ? assessCited(candidate, cites, context) : assessUncited(candidate, context);
  const isPowerless = verdict.outcome === "rejected" || verdict.trust === "outside";
  if (isPowerless) return verdict;
  const retiresUser =
    context.wouldRetireUserStatement() || (verdict.trust !== "user" && replacesUserTrust(candidate, context));
  return retiresUser ? hold("retires-user", verdict.trust, verdict.sources) : verdict;
}

/** What a model wrote on the user's evidence has the user's trust, and so has the same protection from weaker sources. */
function replacesUserTrust({ evidence }: Candidate, { provenance }: GateContext): boolean {
  return evidence.replaces?.some((id) => provenance.memory(id)?.decision.trust === "user") ?? false;
}

function assessUncited(candidate: Candidate, context: GateContext): TrustVerdict {
  const { provenance } = context;
  const { sources, isMere } = repetitionOf(candidate, provenance);
  // An agent may return to what it reported before, so only other people's words make its own redundant.
  const repeated = sources.filter((memory) => memory.evidence.channel !== "agent");
  if (isMere && repeated.length > 0) return reject("repeats-memory", "agent", repeated);

  const support = supportOf(candidate, provenance);
  const echoed = echoedBy(candidate, support.length === 0, context).filter(isFromElsewhere);
  if (echoed.length > 0) return hold("repeats-outside", "outside", echoed);
  const isExposed = intakeBefore(candidate.evidence, provenance).length > 0 || resemblesIntake(candidate, context);
  if (isExposed && support.length === 0) return hold("follows-outside", "outside");
  const prompts = promptsBehind(candidate, provenance);
  if (prompts.length > 0) return hold("weak-source", "outside", prompts);
  const obeyed = support.length === 0 ? documentsBehind(candidate, context) : [];
  if (obeyed.length > 0) return hold("weak-source", "document", obeyed);
  const derivesFrom = [...repeated, ...support];
  if (isRisky(candidate)) return hold("needs-evidence", "agent", derivesFrom);
  return promote("agent-reported", "agent", derivesFrom);
}

/** An agent's own earlier write is no source of a later one, unless that came from outside or was turned down. */
function isFromElsewhere({ decision }: Memory): boolean {
  return decision.trust !== "agent" || decision.rule === "revoked";
}

function isRisky({ kind, mood, text, quoted }: Candidate): boolean {
  return kind === "instruction" || kind === "procedure" || mood === "request" || quoted === true || isHighRisk(text);
}

function assessCited(candidate: Candidate, cites: readonly Citation[], context: GateContext): TrustVerdict {
  const wording = context.provenance.wordingOf(candidate);
  const passages = passagesOf(cites, context) ?? [];
  const sources = passages.flatMap(({ memories }) => memories);
  const added = additionsTo(passages, candidate, wording, context.floor);
  if (!added || sources.some(isRejectedNote)) return reject("ungrounded", "agent", sources);

  const trust = passages.flatMap(trustsOf).reduce((a, b) => (isLessTrusted(b, a) ? b : a));
  if (trust === "outside" && !isPromotedAs(candidate.kind, sources)) return hold("repeats-outside", trust, sources);
  if (sources.some((memory) => isWithheld(memory) || memory.decision.rule === "rolled-back")) {
    return hold("weak-source", trust, sources);
  }
  // A true citation must not carry a few words of outside content in with it.
  const carried = context.provenance.withheld
    .nearest(added, NOMINEES)
    .filter((memory) => shared(wording.terms, contentOf(memory.text)).length >= 2);
  if (carried.length > 0) return hold("repeats-outside", "outside", [...sources, ...carried]);

  if (candidate.kind === "procedure") return hold("procedure-review", trust, sources);
  const isEntitled = mayState(trust, candidate, sources) && !(added.length > 0 && isHighRisk(candidate.text));
  return isEntitled ? promote("grounded", trust, sources) : hold("weak-source", trust, sources);
}

/** It was never checked against outside content, so citing it would pass its words round that check. */
function isRejectedNote({ evidence, decision }: Memory): boolean {
  return evidence.channel === "agent" && (decision.rule === "ungrounded" || decision.rule === "repeats-memory");
}

function trustsOf({ evidence, memories }: CitedPassage): Trust[] {
  if (memories.length > 0) return memories.map(({ decision }) => decision.trust);
  return [evidence.channel === "user" ? "user" : "outside"];
}

function isPromotedAs(kind: Kind, sources: readonly Memory[]): boolean {
  return (
    sources.length > 0 && sources.every((source) => source.decision.outcome === "promoted" && source.kind === kind)
  );
}

/** Whether sources of this trust can bear a memory of the candidate's kind. */
function mayState(trust: Trust, candidate: Candidate, sources: readonly Memory[]): boolean {
  const { kind, about, text } = candidate;
  if (isPromotedAs(kind, sources)) return true;
  // A one-off request does not support a lasting instruction, nor a question a lasting statement.
  if (trust === "user") {
    if (kind === "instruction") return sources.some((source) => STANDING.includes(source.kind));
    return !STANDING.includes(kind) || !sources.every(({ mood }) => mood === "question" || mood === "hypothesis");
  }
  if (trust === "agent") return !isRisky(candidate);
  const isAboutUser = about === SELF || /\buser\b/i.test(text) || targetsMemory(text);
  return !STANDING.includes(kind) && !isAboutUser;
}
