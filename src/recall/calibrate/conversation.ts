import { termsOf } from "../../text/terms/terms.ts";
import { intentOf } from "../examples/understanding.ts";
import { termVector } from "../examples/word-model.ts";
import { ends, type RecallRequest } from "../request.ts";
import type { Appraisal } from "./appraisal.ts";
import { bar, type Ruling } from "./verdict.ts";

const TURNS = 8;
/** A turn holds a detail when it has this share, by rarity, of the terms that the detail adds to the request. */
const HOLDS = 0.45;
/** The chance from which a turn is taken to set the user's habits aside. */
const DEPARTS = 0.4;

/** Revises a ruling on guidance in the light of the turns before the request. */
export function inConversation({
  query,
  text,
  intent,
  understanding,
}: RecallRequest): (ruling: Ruling, unit: Appraisal) => Ruling {
  const recent = query.recent.slice(-TURNS).map(({ role, content }) => ({ role, text: ends(content) }));
  const turns = recent.map(({ role, text }) => ({ role, terms: new Set(termsOf(text)) }));
  const asked = new Set(termsOf(text));
  const before = recent.findLast(({ role }) => role === "user");
  const departs = Math.max(intent.departs, before ? intentOf(understanding, before).departs : 0) > DEPARTS;
  return (ruling, { memory, terms, traits, isTaste, owner }) => {
    // A limit or a rule holds however often it has come up, and whatever has been said against it.
    const binds = ruling.influence === "control" && (!isTaste || traits.health + traits.limit > 0.3);
    if (ruling.influence === "ignore" || binds || owner?.told) return ruling;
    const giveWay = (reason: string): Ruling =>
      ruling.influence === "control" ? { ...ruling, influence: "bound", reason } : bar(reason);
    if (isTaste && departs) return giveWay("the user wants something other than the usual");
    // A fact that the request itself brings up is needed every time.
    if (turns.length === 0 || (!isTaste && terms.some((term) => asked.has(term)))) return ruling;

    const names = isTaste ? memory.entities.flatMap(termsOf).filter((term) => !owner?.name.includes(term)) : [];
    const detail = [
      ...termVector(names.length > 0 ? names : terms.filter((term) => !asked.has(term)), understanding.words.rarity),
    ];
    const holder = turns.findLast(
      (turn) => detail.reduce((share, [term, weight]) => share + (turn.terms.has(term) ? weight ** 2 : 0), 0) >= HOLDS,
    );
    if (!holder) return ruling;
    if (holder.role === "tool" || holder.role === "document") return bar("yields to evidence in the conversation");
    return giveWay(
      holder.role === "assistant" ? "a recent reply has already used it" : "the conversation already holds it",
    );
  };
}
