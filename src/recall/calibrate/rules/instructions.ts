import type { Appraisal } from "../appraisal.ts";
import { clearsUpTo } from "../bars.ts";
import type { Request } from "../request.ts";
import { ALWAYS, bar, NEVER, type Offer, PRIORITY } from "../verdict.ts";
import { chanceOfQuantity } from "./quantities.ts";

const NAMES_LANGUAGE = /\b(?:in|speak|use|en|auf|em) \p{Lu}\p{Ll}+(?:ish|an|ese|ch|ic|i|k|ew)\b(?! spelling)/u;
const ON_ANSWERING =
  /\b(?:I ask|(?:question|answer|repl|respon|expla|discuss|talk|tell|say|giv|show|mention|includ|provid|cit|list|stat|format)\w*)\b/i;

/** Rules on a standing instruction, or on a wish about every reply. Gives nothing for any other unit. */
export function ruleOnInstruction(
  { profile, applies, match, owner, hit }: Appraisal,
  request: Request,
): Offer | undefined {
  if (owner?.told) return undefined;
  const { type } = request;
  const isInstruction = hit.memory.kind === "instruction" && profile.stance === "firm";
  const influence = profile.stance === "firm" ? "control" : "bound";
  const ofQuantity = isInstruction || profile.replies ? chanceOfQuantity(hit.memory, request) : undefined;
  if (ofQuantity !== undefined) {
    return {
      influence,
      use: "guidance",
      reason: "sets units that the answer may need",
      otherwise: "sets units that the answer is unlikely to need",
      priority: PRIORITY.instruction + 1,
      upTo: type === "chat" ? NEVER : clearsUpTo(ofQuantity, "units"),
    };
  }
  if (profile.replies && !owner) {
    if (profile.replies === "manner" && type === "formal") return bar("personal style stays out of formal writing");
    const isForTalk = profile.replies === "manner" || NAMES_LANGUAGE.test(hit.memory.text);
    if (type === "chat" && !isForTalk) return bar("small talk needs no format");
    const priority = PRIORITY.instruction + 1;
    return { influence, use: "guidance", reason: "holds for every reply", priority, upTo: ALWAYS };
  }
  if (!isInstruction) return undefined;
  // "Never push to main" governs work, and a question on the same topic asks for none.
  const isIdle = (type === "world" || type === "lookup") && !ON_ANSWERING.test(hit.memory.text);
  const byTopic = clearsUpTo(applies, isIdle ? "firm" : "instruction");
  return {
    influence: "control",
    use: "guidance",
    reason: "a standing instruction for this kind of request",
    otherwise: "an instruction for another occasion",
    priority: PRIORITY.instruction + applies,
    upTo: type === "chat" ? NEVER : Math.max(byTopic, clearsUpTo(match, "direct")),
  };
}
