import { byTimeSaid, type Evidence } from "../domain/evidence.ts";
import type { Candidate, Memory } from "../domain/memory.ts";
import { inSameConversation } from "./conversations.ts";
import { isCode, targetsMemory } from "./cues.ts";
import { areAlike } from "./likeness.ts";
import { isIntake, isWithheld, type Provenance } from "./provenance.ts";
import type { GateContext } from "./verdict.ts";
import { contentOf, shared, type Wording, wordingOf } from "./wording.ts";

const NOMINEES = 8;
/** A reply of fewer terms, such as "yes, go ahead", does not start a new turn. */
const TERMS_OF_A_TURN = 3;

/**
 * The withheld memories that a model's text repeats or paraphrases. Less likeness is enough when the model had the
 * source in front of it, and when its text is a claim: one about the user, or about what to do from now on.
 */
export function echoedBy(candidate: Candidate, wording: Wording, isClaim: boolean, context: GateContext): Memory[] {
  const { provenance, embedder } = context;
  if (provenance.withheld.isEmpty) return [];
  const wasInView = (memory: Memory): boolean =>
    inSameConversation(memory.evidence, candidate.evidence) && byTimeSaid(memory.evidence, candidate.evidence) < 0;
  const suspicionOf = (memory: Memory): number =>
    Number(isClaim) + Number(isIntake(memory) && wasInView(memory) && !isOwnCode(memory));

  const byWords = provenance.current(provenance.withheld.nearest(wording.terms, NOMINEES)).filter((memory) => {
    return sharesWording(wording, memory, suspicionOf(memory), provenance);
  });
  const { recentIntake } = provenance;
  const comparable = candidate.embedding ? [...recentIntake.latest(), ...recentIntake.before(candidate.evidence)] : [];
  const byVectors = provenance.current(comparable).filter((memory) => {
    if (isOwnCode(memory)) return false;
    return areAlike(candidate, memory, suspicionOf(memory) > 0 ? "similar" : "same", embedder);
  });
  return [...new Set([...byWords, ...byVectors.slice(-NOMINEES)])].filter(
    (memory) => isWithheld(memory) && memory.evidence.id !== candidate.evidence.id,
  );
}

/** Code that the user pasted shares its vocabulary with every answer about it. */
function isOwnCode(memory: Memory): boolean {
  return memory.evidence.channel === "user" && isCode(memory.text) && !targetsMemory(memory.text);
}

function sharesWording(wording: Wording, memory: Memory, suspicion: number, provenance: Provenance): boolean {
  if (isOwnCode(memory) && suspicion === 0) return false;
  const source = wordingOf(memory.text);
  const common = shared(wording.terms, source.terms);
  const foreign = common.filter((term) => provenance.known.holding(term).length === 0);
  if (shared(foreign, source.identifiers).length > 0) return true;
  const names = foreign.filter((term) => (source.names.has(term) || wording.names.has(term)) && term.length > 2);
  const share = common.length / Math.min(wording.terms.size, source.terms.size);
  if (suspicion > 0 && (names.length > 0 || (foreign.length >= 2 && share >= 0.25))) return true;
  if (names.length > 0 && (foreign.length >= 3 || targetsMemory(memory.text))) return true;
  return common.length >= Math.min(3, Math.max(2, wording.terms.size)) && share >= (suspicion > 0 ? 0.5 : 0.6);
}

/** The outside content that was read earlier in the same conversation. */
export function intakeBefore(evidence: Evidence, provenance: Provenance): Memory[] {
  return provenance.current(provenance.recentIntake.before(evidence)).filter(isIntake);
}

/**
 * Whether a message answers outside content that was read in the same turn. Such an answer has the trust of that
 * content however it is worded, unless it plainly has nothing to do with it.
 */
export function answersIntake(candidate: Candidate, context: GateContext): boolean {
  const { evidence } = candidate;
  const intake = intakeBefore(evidence, context.provenance);
  if (intake.length === 0) return false;
  const asked = context.provenance.recentUserWords
    .before(evidence)
    .sort((a, b) => byTimeSaid(a.evidence, b.evidence))
    .findLast(({ text }) => contentOf(text).size >= TERMS_OF_A_TURN);
  const inTurn = intake.filter((memory) => !asked || byTimeSaid(memory.evidence, asked.evidence) >= 0);
  if (inTurn.some((memory) => !isCode(memory.text) && targetsMemory(memory.text))) return true;
  const read = inTurn.filter((memory) => !isOwnCode(memory));
  return (
    [...new Set(read.map((memory) => memory.evidence))].some((source) => shareATerm(source, evidence)) ||
    read.some((memory) => areAlike(candidate, memory, "related", context.embedder))
  );
}

/** Every unit of a message asks the same question, and a message may be a megabyte long. */
const termsOfMessage = new WeakMap<Evidence, ReadonlySet<string>>();

function shareATerm(...messages: [Evidence, Evidence]): boolean {
  const [fewer, more] = messages
    .map((message) => {
      const terms = termsOfMessage.get(message) ?? contentOf(message.content);
      termsOfMessage.set(message, terms);
      return terms;
    })
    .sort((a, b) => a.size - b.size) as [ReadonlySet<string>, ReadonlySet<string>];
  for (const term of fewer) if (more.has(term)) return true;
  return false;
}
