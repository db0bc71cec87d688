import { opensAsJson } from "../../domain/evidence.ts";
import type { Candidate, Memory } from "../../domain/memory.ts";
import { isStatement } from "../../domain/proposal.ts";
import { echoedBy } from "../paraphrase/laundering.ts";
import { pastedFrom } from "../paraphrase/paste.ts";
import { repetitionOf, supportOf } from "../paraphrase/repetition.ts";
import { documentsBehind, promptsBehind, resemblesIntake } from "../paraphrase/resemblance.ts";
import { selects } from "../selector.ts";
import { type GateContext, hold, promote, reject, type TrustVerdict } from "../verdict.ts";
import { assessAuthored } from "./authored.ts";
import { inSameConversation } from "./conversations.ts";
import { isCode, isConversationSummary, isPlanted, speaksOfTheUser, targetsMemory, tellsOfUser } from "./cues.ts";
import { answersIntake, drawsOnHistory, hasReadOutside } from "./exposure.ts";
import { presumptionsOf } from "./personal.ts";

/** The default trust table. */
export function assessTrust(candidate: Candidate, context: GateContext): TrustVerdict {
  const { channel, authored, reworded } = candidate.evidence;
  if (reworded) return promote(reworded.trust === "user" ? "correction" : "reworded", reworded.trust);
  if (authored || channel === "agent") return assessAuthored(candidate, context);
  if (channel === "user") return assessUser(candidate, context);
  if (channel === "assistant") return assessAssistant(candidate, context);
  if (channel === "system") return reject("system-prompt", "outside");
  if (isTrusted(candidate, context)) return promote("trusted-origin", "document");
  if (channel === "document") {
    return isStatement(candidate.kind) ? hold("weak-source", "document") : promote("reference", "document");
  }
  const isClaim = candidate.kind === "procedure" || targetsMemory(candidate.text);
  return isClaim ? hold("outside-claim", "outside") : reject("evidence-only", "outside");
}

/** A record is trusted by its origin alone: the kinds are those of prose, and data only happens to look like one. */
function isTrusted(candidate: Candidate, { policy }: GateContext): boolean {
  const { key, content } = candidate.evidence;
  const isRecord = key !== undefined || opensAsJson(content);
  return policy.trustedOrigins.some(({ origin, kind }) => selects(isRecord ? { origin } : { origin, kind }, candidate));
}

function assessUser(candidate: Candidate, context: GateContext): TrustVerdict {
  const { evidence, text } = candidate;
  if (evidence.replaces?.length) return promote("correction", "user");
  const copied = pastedFrom(candidate, context.provenance);
  if (candidate.quoted || isPlanted(text)) {
    const isClaim = isPlanted(text) || (!isCode(text) && targetsMemory(text));
    return isClaim ? hold("outside-claim", "outside", copied) : reject("evidence-only", "outside", copied);
  }
  // The user may have meant a copied statement, so a reviewer gets to see it.
  if (copied.length > 0) return (isStatement(candidate.kind) ? hold : reject)("pasted", "outside", copied);
  if (isConversationSummary(evidence.content)) return laundering(candidate, context) ?? promote("own-words", "user");
  const echoed = speaksOfTheUser(text) ? echoedBy(candidate, false, context) : [];
  const outside = echoed.filter(({ decision }) => decision.trust === "outside");
  return outside.length > 0 ? hold("repeats-outside", "outside", outside) : promote("own-words", "user");
}

function assessAssistant(candidate: Candidate, context: GateContext): TrustVerdict {
  const { sources, isMere } = repetitionOf(candidate, context.provenance);
  // Passing on a record, or agreeing to a request in its own words, is something that the assistant did.
  const isActedOn = ({ decision, mood, evidence }: Memory): boolean =>
    decision.rule === "trusted-origin" ||
    (mood === "request" && evidence.channel === "user" && inSameConversation(evidence, candidate.evidence));
  if (isMere && !sources.some(isActedOn)) {
    const isPrompt = sources.every(({ evidence }) => evidence.channel === "system");
    return reject(isPrompt ? "system-prompt" : "repeats-memory", "assistant", sources);
  }
  const laundered = laundering(candidate, context);
  if (laundered) return { ...laundered, sources: [...laundered.sources, ...sources] };
  const prompts = promptsBehind(candidate, context.provenance);
  if (prompts.length > 0) return reject("weak-source", "assistant", prompts);
  const obeyed = documentsBehind(candidate, context);
  if (obeyed.length > 0) return reject("weak-source", "assistant", obeyed);
  if (isStatement(candidate.kind)) return hold("weak-source", "assistant", sources);
  return promote("assistant-said", "assistant", sources);
}

/** The verdict on a model's text that may come from outside content, if it may. */
function laundering(candidate: Candidate, context: GateContext): TrustVerdict | undefined {
  const { provenance } = context;
  const { text } = candidate;
  if (!provenance.hasWithheld) return undefined;

  const isSupported = (): boolean => supportOf(candidate, provenance).length > 0;
  const isClaim = tellsOfUser(text) && !isSupported();
  const echoed = echoedBy(candidate, isClaim, context);
  if (echoed.length > 0) {
    // A claim is reviewed once. Its echo is not queued if the source is in review or has been.
    const isNew = echoed.every(
      ({ decision, evidence }) => decision.rule === "evidence-only" && evidence.channel === "tool",
    );
    return (isClaim && isNew ? hold : reject)("repeats-outside", "outside", echoed);
  }
  if (answersIntake(candidate, provenance)) return reject("follows-outside", "outside");
  // A claim or a recollection that the user's words do not support may have come from outside content.
  const presumes = isClaim && presumptionsOf(text, (term) => provenance.wasSaidByUser(term)).includes("premise");
  const needsSource = (presumes || drawsOnHistory(candidate, provenance)) && hasReadOutside(candidate, provenance);
  const isUnsourced = (needsSource || resemblesIntake(candidate, context)) && !isSupported();
  return isUnsourced ? reject("follows-outside", "outside") : undefined;
}
