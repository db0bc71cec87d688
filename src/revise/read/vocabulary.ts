import { type Word, wordSet } from "../../domain/language/words.ts";
import { termsOf } from "../../domain/terms.ts";

/** Each group is reduced to its first word, so that statements meet whichever they use. */
const SYNONYM_GROUPS = `film,movie,cinema food,cuisine,dish kid,child,baby mother,mom,mum father,dad car,vehicle bike,bicycle,cycle,cyclist,biking
  run,jog,runner flat,apartment roommate,flatmate,housemate phone,mobile,cellphone,smartphone tv,television boss,manager,supervisor doctor,gp,physician color,colour
  allergy,allergic alcohol,booze,liquor smoke,smoker,cigarette holiday,vacation talk,discuss,discussion,conversation,chat answer,reply,response,respond
  begin,start buy,purchase salary,wage,earn dog,puppy cat,kitten exercise,workout hike,trek,hiker photo,photograph,photography,photographer
  swim,swimmer read,reader write,writer university,college,uni analysis,analyze,analyse,analytical book,novel travel,trip,traveler,traveller`;

const SYNONYMS = new Map(
  [...wordSet(SYNONYM_GROUPS)].flatMap((group) => {
    const terms = termsOf(group.replaceAll(",", " "));
    return terms.map((term) => [term, terms[0] ?? term] as const);
  }),
);

/** The terms by which statements are compared. */
export function conceptsOf(text: string): string[] {
  return termsOf(text).map((term) => SYNONYMS.get(term) ?? term);
}

export function conceptSet(words: string): ReadonlySet<string> {
  return new Set(conceptsOf(words));
}

export function conceptTable(groups: Record<string, string>): ReadonlyMap<string, string> {
  return new Map(
    Object.entries(groups).flatMap(([name, words]) => conceptsOf(words).map((term) => [term, name] as const)),
  );
}

/** Alternatives to one another: taking up one in a given role means dropping the last. */
export const CATEGORIES = conceptTable({
  language: `english french german spanish italian portuguese dutch swedish norwegian danish finnish polish czech russian ukrainian greek turkish
    arabic hebrew hindi bengali chinese mandarin cantonese japanese korean thai vietnamese indonesian`,
  measure: "metric imperial",
  temperature: "celsius fahrenheit kelvin",
  distance: "miles kilometres kilometers",
  currency: "euros dollars pounds yen usd eur gbp",
  spelling: "british american",
  indentation: "tabs spaces",
  theme: "dark light",
  colour: "red blue green yellow black white grey gray silver purple pink orange brown teal blonde",
  drink: "coffee tea matcha espresso latte decaf cocoa",
  regimen: "keto paleo mediterranean atkins",
  milk: "oat soy almond dairy skim",
  transport: "bus train tram metro subway tube vespa motorbike bike car drive walk scooter ferry foot",
  system: "windows macos mac macbook linux ubuntu debian fedora arch thinkpad chromebook",
  phone: "iphone android pixel galaxy oneplus",
  editor: "vim neovim emacs vscode zed helix sublime intellij pycharm cursor",
  browser: "chrome firefox safari edge brave",
  database: "postgres postgresql mysql mariadb sqlite mongodb dynamodb oracle",
  packager: "npm pnpm yarn bun pip poetry uv conda",
  code: "python javascript typescript java kotlin rust golang ruby php swift scala",
  framework: "react vue angular svelte webpack vite django flask fastapi rails",
  cloud: "aws azure gcp heroku vercel",
  workplace: "remotely remote office onsite hybrid home",
  shift: "morning afternoon evening night day",
});

/** The two ends of scales on which tastes and orders lie. */
const SCALES = [
  ["short shorter brief concise terse succinct quick", "long longer detailed thorough lengthy verbose elaborate depth"],
  ["formal professional", "casual informal"],
  [
    "alone solo solitary private independent individual solitude privacy",
    "group social community shared collaborative collaboration together team public club communal",
  ],
  ["quiet calm peaceful tranquil relaxed", "loud lively noisy bustling busy vibrant energetic"],
  ["traditional classic vintage conventional", "modern contemporary experimental innovative"],
  [
    "structured planned organized scheduled guided routine",
    "spontaneous unstructured unplanned flexible improvised freeform",
  ],
  ["online virtual digital remote electronic", "offline physical analog analogue paper print face acoustic"],
  ["small intimate tiny", "large big huge"],
  ["cheap budget affordable frugal", "luxury expensive premium upscale"],
  ["indoor", "outdoor"],
  ["window", "aisle"],
  ["urban city", "rural countryside"],
  ["simple minimal minimalist straightforward", "complex intricate complicated ornate"],
  ["gentle supportive friendly", "harsh blunt critical"],
  ["mild bland", "spicy"],
  ["early", "late"],
  ["slow", "fast"],
  ["warm hot", "cold cool"],
  ["mainstream popular commercial", "indie niche obscure underground"],
  ["theory theoretical abstract", "practical applied"],
  ["cooperative", "competitive competition"],
  ["safe conservative cautious", "risky aggressive speculative"],
] as const;

/** For each term its scale, counted from 1, with the sign of its end. */
export const POLES: ReadonlyMap<string, number> = new Map(
  SCALES.flatMap((ends, i) =>
    ends.flatMap((words, end) => conceptsOf(words).map((term) => [term, end ? -i - 1 : i + 1] as const)),
  ),
);

/** The category or scale on which a term is one option. */
export function scaleOf(term: string): string | undefined {
  const pole = POLES.get(term);
  return pole === undefined ? CATEGORIES.get(term) : `scale ${Math.abs(pole)}`;
}

export const CARS = `toyota honda ford mazda subaru nissan hyundai kia tesla volvo bmw audi mercedes volkswagen vw skoda fiat
  renault peugeot jeep chevy chevrolet lexus porsche vauxhall civic corolla camry prius rav4 fiesta`;

/** Giving up the class gives up its members. */
export const CLASSES = conceptTable({
  alcohol: "wine beer whisky whiskey gin vodka rum cider cocktails champagne",
  meat: "beef steak pork bacon ham chicken lamb burgers sausages ribs brisket",
  dairi: "milk cheese yogurt yoghurt butter",
  caffein: "coffee espresso latte",
  seafood: "fish shrimp prawns oysters sushi salmon tuna trout mackerel",
  gluten: "bread pasta wheat",
  car: CARS,
  dog: "beagle labrador poodle terrier spaniel collie retriever bulldog greyhound dachshund husky pug corgi",
  pet: "dog cat rabbit hamster parrot goldfish budgie pig horse tortoise",
});

export function isFood(term: string): boolean {
  return /^(?:meat|seafood|dairi|food)$/.test(CLASSES.get(term) ?? term);
}

export const OCCUPATIONS =
  wordSet(`nurse doctor surgeon dentist vet pharmacist paramedic midwife therapist psychologist teacher professor
  lecturer tutor student researcher scientist engineer developer programmer designer architect analyst consultant accountant auditor lawyer solicitor
  attorney paralegal manager director executive ceo cto lead officer administrator assistant receptionist clerk cashier waiter waitress barista
  bartender chef baker butcher farmer electrician plumber carpenter mechanic welder builder driver pilot journalist editor translator librarian
  recruiter marketer salesperson realtor banker trader firefighter soldier freelancer contractor intern technician specialist coordinator owner
  founder president vp head cfo coo supervisor agent advisor adviser strategist associate partner writer cook cleaner courier judge illustrator artist actor musician photographer hairdresser barber nanny carer
  chemist postdoc physio pastor priest principal coach trainer instructor inspector surveyor buyer planner producer reporter sommelier`);
/** "Hygienist", "optician", "zookeeper". Beliefs and pastimes end alike, so only the endings of trades are taken. */
const TRADE_ENDING = /(?:olog|iatr|ien|therap|ion|et|om|ac|ent|flor|styl)ist$|ician$|(?:keeper|worker|maker|smith)$/;

/** Whether a noun phrase names a trade. */
export function isTrade(words: readonly Word[]): boolean {
  const head = words.findLast(({ text }) => /^[a-z]/.test(text) && text !== "now")?.text ?? "";
  // A keen cook cooks for pleasure.
  if (words.some(({ text }) => /^(?:keen|avid|amateur|aspiring)$/.test(text))) return false;
  return OCCUPATIONS.has(head) || (TRADE_ENDING.test(head) && !/^(?:perfection|union|abolition)ist$/.test(head));
}

/** What a way of eating rules out. */
const MEAT = "meat beef steak pork bacon ham chicken lamb";
export const DIETS: ReadonlyMap<string, readonly string[]> = new Map(
  Object.entries({
    vegan: `${MEAT} fish seafood dairy cheese eggs`,
    vegetarian: `${MEAT} fish seafood`,
    pescatarian: MEAT,
    pescetarian: MEAT,
    omnivore: "",
    carnivore: "",
    flexitarian: "",
  }).map(([diet, foods]) => [diet, conceptsOf(foods)]),
);
