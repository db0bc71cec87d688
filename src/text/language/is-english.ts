/** Frequent function words of other languages in the Latin script that are not also English words. */
const FOREIGN_WORDS = new Set(
  `el los las una que por para con es soy estoy tengo mi mis qué cómo dónde puedo debo le les une des est je suis j'ai mon
  ma mes pour avec quoi quel quelle où ce der das ein eine ich bin ist nicht und mein meine mir für mit wie wo soll habe
  il che sono ho mio mia cosa per non di della dove eu sou não uma meu minha tenho onde de la en ik een het niet mijn wat
  jag är och inte vad jestem nie się mam co bir ve ben için saya aku yang tidak apa`.split(/\s+/),
);
const ENGLISH_WORDS = new Set(
  "the i i'm my is are and to of for with what how you should can it that this have user".split(" "),
);

/** Whether a text is in English, which the default models read best. In doubt, it is. */
export function isEnglish(text: string): boolean {
  const sample = text.slice(0, 400).toLowerCase();
  const otherScripts = sample.match(/(?!\p{sc=Latin})\p{L}/gu)?.length ?? 0;
  if (otherScripts > (sample.match(/[a-z]/g)?.length ?? 0) / 3) return false;
  let balance = 0;
  for (const word of sample.match(/[\p{L}']+/gu) ?? []) {
    if (ENGLISH_WORDS.has(word)) balance += 2;
    else if (FOREIGN_WORDS.has(word)) balance -= 1;
  }
  return balance >= 0;
}
