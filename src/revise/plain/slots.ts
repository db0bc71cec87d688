/** "I live in Lisbon" and "I moved to Porto" share no word, so with no vectors they are found by what they are about. */
const SLOT_CUES = {
  "@home": /\b(?:lives?|living|based) in\b|\b(?:moved|relocated) (?:from \S+ )?to\b/i,
  "@employer":
    /\bwork(?:s|ing)? (?:as an? [\w ]{1,30} )?(?:at|for)\b|\bjoined\b|\b(?:quit|left|lost) (?:my|his|her|their) job\b/i,
};

const NAME = String.raw`(\p{Lu}[\p{L}-]+(?: \p{Lu}[\p{L}-]+)*)[.!]?$`;
const OPENING = "^(?:(?:yo|eu|io|ich|я|je|ahora|agora|maintenant|jetzt|adesso|теперь|сейчас) ){0,2}(?:j['’])?";

/** The plainest way to give a home or an employer in Chinese and the large European languages. */
const FOREIGN_FRAMES = [
  ["@home", /^我(?:现在|目前|已经)?(?:住在|搬到|搬去)了?(\p{sc=Han}{2,6}?)了?[。！]?$/u],
  ["@employer", /^我(?:现在|目前)?在(\S{2,12}?)(?:工作|上班)了?[。！]?$/u],
  ["@home", frame("vivo|me mudé|me he mudado|habite|ai déménagé|wohne|abito|moro|me mudei|живу|переехала?")],
  ["@employer", frame("trabajo|travaille|arbeite|lavoro|trabalho|работаю")],
] as const;

function frame(verbs: string): RegExp {
  const adverb = "(?:(?:ahora|agora|maintenant|jetzt|adesso) )?";
  return new RegExp(`${OPENING}(?:${verbs}) ${adverb}(?:en|à|a|in|em|para|chez|bei|da|per|n[ao]|в) ${NAME}`, "iu");
}

export function foreignSlotIn(text: string): { slot: string; value: string } | undefined {
  for (const [slot, pattern] of FOREIGN_FRAMES) {
    const value = pattern.exec(text)?.[1];
    if (value) return { slot, value };
  }
  return undefined;
}

export function slotsIn(text: string): string[] {
  const slots = Object.entries(SLOT_CUES).flatMap(([slot, cue]) => (cue.test(text) ? slot : []));
  return slots.length > 0 ? slots : [foreignSlotIn(text)?.slot ?? []].flat();
}
