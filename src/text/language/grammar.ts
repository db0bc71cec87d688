import { wordSet } from "./words.ts";

export const DETERMINERS = wordSet("a an the this that these those some any every each all both no another such");
export const POSSESSIVES = wordSet("my our your his her their its");
export const PREPOSITIONS =
  wordSet(`about above across after against along among around as at before behind below besides
  between beyond by despite during except for from in inside into like near of off on onto out outside over per since than through
  throughout till to toward towards under until up upon versus via vs with within without`);
export const MODALS = wordSet("can could may might must shall should will would");
export const AUXILIARIES = wordSet("am is are was were be been being have has had do does did");
export const QUESTION_WORDS = wordSet("what which who whom whose where when why how");

export const COORDINATORS = wordSet("and but or so yet plus then");
export const CONDITIONS = wordSet("if unless whenever when whether once until provided assuming supposing");
export const SUBORDINATORS = wordSet(
  "because since as although though while whereas after before that which who where",
);

const ADVERBS =
  wordSet(`now just also still already always often sometimes seldom ever again even only quite rather very too
  pretty much kinda sorta maybe perhaps nowadays today tonight yesterday tomorrow anymore soon later almost once then instead
  please well so oh ok okay hey hi hello yeah yes yep sure btw fyi anyway however first next sorry oops wait um hmm ugh alright super all both`);
const NOT_ADVERBS =
  wordSet(`apply reply rely supply fly family july italy emily kelly sally molly lily billy holly belly jelly
  rally ally assembly friendly lovely lonely silly ugly elderly daily weekly monthly yearly early`);

export function isAdverb(word: string): boolean {
  return ADVERBS.has(word) || (word.length > 4 && word.endsWith("ly") && !NOT_ADVERBS.has(word));
}

/** Whether a word belongs to a closed class, and so can be neither a main verb nor a noun. */
export function isFunctionWord(word: string): boolean {
  return CLOSED.has(word);
}

const CLOSED: ReadonlySet<string> = new Set([
  ...[DETERMINERS, POSSESSIVES, PREPOSITIONS, MODALS, AUXILIARIES, QUESTION_WORDS].flatMap((set) => [...set]),
  ...[COORDINATORS, CONDITIONS, SUBORDINATORS].flatMap((set) => [...set]),
  ...wordSet("i me we us you he him she it they them myself mine there here not never nor 's"),
]);

const PEOPLE =
  wordSet(`mom mum mother dad father parent sister brother sibling son daughter kid child children baby toddler teenager twin wife
  husband spouse partner girlfriend boyfriend fiance fiancee fiancé fiancée ex friend buddy pal mate bestie roommate flatmate housemate neighbor
  neighbour colleague coworker co-worker teammate classmate boss manager supervisor mentor client customer student teacher tutor professor
  coach trainer doctor gp dentist therapist vet lawyer accountant landlord landlady tenant aunt uncle cousin niece nephew grandma grandmother granny grandpa
  grandfather grandparent grandson granddaughter grandchild grandchildren grandkid stepmother stepfather stepson stepdaughter in-law family guest
  assistant intern nanny babysitter dog puppy cat kitten pet rabbit horse parrot hamster`);

/** Whether a noun names a person or a pet, whose tastes and facts are their own. */
export function isPerson(noun: string): boolean {
  return PEOPLE.has(noun) || (noun.endsWith("s") && PEOPLE.has(noun.slice(0, -1))) || noun.endsWith("-in-law");
}
