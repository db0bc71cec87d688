import type { Candidate } from "../../domain/memory.ts";
import { SELF } from "../../domain/proposal.ts";
import type { Claim, Statement, Value } from "./statement.ts";
import { conceptsOf } from "./vocabulary.ts";

const NOW = "现在|目前|已经|最近|ahora|maintenant|désormais|jetzt|inzwischen|adesso|agora|теперь|сейчас";
const ENDED = "不再|ya no|plus|mehr|più|já não|больше не";
const CHANGED = new RegExp(`${NOW}|${ENDED}|了[。！]?$`, "i");
const NEGATED = /不|没|(?<![\p{L}])(?:no|ne|n['’]|nicht|kein\p{L}*|non|não|не)(?![\p{L}])|n['’](?=\p{L})/iu;
const ASIDES = new RegExp(
  `(?<![a-zà-ÿа-я])(?:${NOW}|${ENDED}|pas|nicht|keine?n?|el|la|los|las|le|les|du|il|lo|de|do|da|o|mucho|beaucoup|sehr|molto|muito)(?![a-zà-ÿа-я])|[了很也]`,
  "gi",
);

const FRAMES = {
  residence:
    /(?:住在|搬到了?|搬去了?|(?:vivo|me mudé|me he mudado|habite|je vis|déménagé|wohne|lebe|abito|trasferit[oa]|moro|me mudei|живу|переехала?) (?:\S+ ){0,2}?(?:en|à|a|in|em|para|в) |(?<=bin (?:\S+ )?)nach (?=.+ gezogen))(.+?)(?: (?:um)?gezogen)?[.。!！]?$/iu,
  employer:
    /在(.+?)(?:工作|上班)|(?:trabajo|travaille|arbeite|lavoro|trabalho|работаю) (?:\S+ ){0,2}?(?:en|para|chez|pour|bei|für|da|per|presso|na|no|в) (.+?)[.!]?$/iu,
};
const TASTE =
  /(?:(喜欢|爱|gustan?|encantan?|aime|adore|mag|liebe|piace|piacciono|gosto|люблю|нравится)|讨厌|odio|déteste|hasse|odeio|ненавижу)(?![a-z])(?:吃|喝|看|听)?(.+)/iu;
const FIRST_PERSON =
  /[我用а-я]|(?<![\p{L}'’])(?:yo|me|vivo|trabajo|odio|je|j(?=['’])|ich|mi|abito|lavoro|eu|moro|trabalho|gosto|odeio)(?![\p{L}])/iu;

/** Homes, employers and tastes in Chinese and the large European languages. Nothing for English. */
export function foreignClaimsOf({ text, about, mood }: Candidate): Pick<Statement, "claims" | "values"> | undefined {
  if (about !== SELF || mood !== "assertion" || /\b(?:I|the|my|user)\b/i.test(text) || !FIRST_PERSON.test(text))
    return undefined;
  const manner = {
    clause: 0,
    owner: {},
    changed: CHANGED.test(text),
    hedged: false,
    additive: /也|también|aussi|auch|anche|também|тоже/i.test(text),
    aside: false,
  };
  const negated = NEGATED.test(text);
  const termsOf = (phrase = ""): string[] => conceptsOf(phrase.replace(ASIDES, " "));
  const claims: Claim[] = [];
  const values: Value[] = [];
  for (const [slot, frame] of Object.entries(FRAMES)) {
    const [, first, second] = frame.exec(text) ?? [];
    // Two Chinese place names often share a character.
    const value = termsOf(first ?? second).filter((term, _, all) => all.length === 1 || term.length > 1);
    if (value.length === 0) continue;
    claims.push({
      ...manner,
      relation: "habit",
      holds: !negated,
      verb: slot,
      topic: { activity: slot, core: value, scope: [] },
    });
    if (!negated) values.push({ ...manner, slot, of: [], value, type: "any", exclusive: true });
  }
  const [, liking, object] = TASTE.exec(text) ?? [];
  const core = termsOf(object);
  if (core.length > 0)
    claims.push({
      ...manner,
      relation: "taste",
      holds: Boolean(liking) !== negated,
      verb: "like",
      topic: { core, scope: [] },
    });
  return claims.length > 0 ? { claims, values } : undefined;
}

export const FOREIGN_SLOT_CUES: readonly (readonly [string, RegExp])[] = [
  ["residence", /住在|搬|vivo|mud[aée]|habite|déménagé|wohne|gezogen|abito|moro|живу|переехал/i],
  ["employer", /工作|上班|trabajo|travaille|arbeite|lavoro|trabalho|работаю/i],
];
