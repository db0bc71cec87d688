import { termsOf } from "../../text/terms/terms.ts";
import { intentOf } from "../examples/understanding.ts";
import { termVector } from "../examples/word-model.ts";
import { ends, type RecallRequest } from "../request.ts";
import type { AnalysedHit } from "./analysed-hit.ts";
import { bar, type Rating } from "./verdict.ts";

const TURNS = 8;
/** A turn holds a detail when it has this share, by rarity, of the terms that the detail adds to the request. */
const HOLDS = 0.45;
/** The chance from which a turn is taken to set the user's habits aside. */
const DEPARTS = 0.4;

/** Revises a rating on guidance in the light of the turns before the request. */
export function inConversation({
  query,
  text,
  intent,
  understanding,
}: RecallRequest): (rating: Rating, unit: AnalysedHit) => Rating {
  const recent = query.recent.slice(-TURNS).map(({ role, content }) => ({ role, text: ends(content) }));
  const turns = recent.map(({ role, text }) => ({ role, terms: new Set(termsOf(text)) }));
  const asked = new Set(termsOf(text));
  const before = recent.findLast(({ role }) => role === "user");
  const departs = Math.max(intent.departs, before ? intentOf(understanding, before).departs : 0) > DEPARTS;
  return (rating, { memory, terms, traits, isTaste, owner }) => {
    // A limit or a rule is still served if the conversation has already mentioned it or argued against it.
    const binds = rating.influence === "control" && (!isTaste || traits.health + traits.limit > 0.3);
    if (rating.influence === "ignore" || binds || owner?.told) return rating;
    const giveWay = (reason: string): Rating =>
      rating.influence === "control" ? { ...rating, influence: "bound", reason } : bar(reason);
    if (isTaste && departs) return giveWay("the user wants something other than the usual");
    // A fact that the request itself brings up is needed every time.
    if (turns.length === 0 || (!isTaste && terms.some((term) => asked.has(term)))) return rating;

    const names = isTaste ? memory.entities.flatMap(termsOf).filter((term) => !owner?.name.includes(term)) : [];
    const detail = [
      ...termVector(names.length > 0 ? names : terms.filter((term) => !asked.has(term)), understanding.words.rarity),
    ];
    const holder = turns.findLast(
      (turn) => detail.reduce((share, [term, weight]) => share + (turn.terms.has(term) ? weight ** 2 : 0), 0) >= HOLDS,
    );
    if (!holder) return rating;
    if (holder.role === "tool" || holder.role === "document") return bar("yields to evidence in the conversation");
    return giveWay(
      holder.role === "assistant" ? "a recent reply has already used it" : "the conversation already holds it",
    );
  };
}
