import type { Memory } from "../../domain/memory.ts";
import { termsOf } from "../../domain/terms.ts";

/**
 * A statement has one topic, but some circumstances reach into others: being vegan is about food, and still rules out
 * leather boots. Each entry is a circumstance, and the things outside its topic that it bears on.
 */
const CONSEQUENCES: readonly (readonly [circumstance: string, things: string])[] = [
  [
    "(?:am|['’]m|is|are|went|been) (?:a |an? \\w+ )?vegan",
    "leather wool silk fur boots shoes jacket coat handbag wallet belt sweater duvet cosmetics makeup shampoo",
  ],
  ["pregnant|trimester", "sauna jacuzzi tub massage tattoo dye retinol rollercoaster scuba skiing litter paint"],
  [
    "epilep\\w+|seizures?|(?:flashing|strobe) light\\w*",
    "strobe concert gig festival rave nightclub clubbing fireworks laser arcade VR scuba",
  ],
  [
    "asthma\\w*",
    "candle incense freshener diffuser fireplace bonfire smoke carpet bleach kitten puppy altitude scuba jog run",
  ],
  ["hay ?fever|pollen", "flowers bouquet picnic meadow park hike camping lawn garden"],
  ["allerg\\w+ to (?:\\w+ and )?(?:cats|dogs)|(?:cat|dog) allergy", "petsit homestay Airbnb housemate roommate"],
  ["eczema|psoriasis|sensitive skin", "detergent softener soap wool sweater bedding sheets chlorine"],
  ["co?eliac|gluten", "beer ale lager brewery"],
  ["left-handed", "guitar scissors mouse golf knife pen calligraphy racket"],
  ["crowds", "market festival concert parade carnival stadium mall fireworks"],
  ["(?:never|n['’]t|not) (?:buy|shop|order) (?:anything )?(?:from|at|on)|boycott\\w*", "buy shop purchase"],
  ["(?:tight|strict|limited) budget|money is tight|can['’]t afford", "buy shop purchase upgrade"],
  ["latex", "balloons gloves condoms mattress plasters bandage"],
  ["(?:bee|wasp)s? (?:sting|allerg)\\w*|allergic to (?:bee|wasp)s?", "picnic hike camping garden flowers orchard"],
  ["diabet\\w+|insulin", "dessert cake snack breakfast lunch dinner meal recipe smoothie juice fasting sweets"],
  ["blood pressure|hypertension|kidney disease|gout|cholesterol", "snack meal recipe dinner lunch diet sauna"],
  ["warfarin|blood thinners?|statins?", "grapefruit kale spinach cranberry smoothie salad diet tattoo boxing"],
  ["pacemaker|heart (?:condition|attack|failure)", "sauna rollercoaster scuba altitude workout marathon"],
  [
    "sober|teetotal\\w*|(?:do not|don['’]t|never) drink(?= alcohol|\\W*$)",
    "party celebrate toast nightlife hen stag bachelor bachelorette tasting",
  ],
  [
    "wheelchair|mobility scooter|crutches",
    "venue concert theatre theater cinema museum festival stadium office party date beach",
  ],
  ["colou?r[- ]?blind\\w*", "colour color palette slides theme diagram map legend highlight outfit paint wiring"],
  ["deaf|hard of hearing|hearing (?:loss|aids?)", "podcast audiobook call webinar lecture alarm doorbell"],
  ["claustrophobi\\w+", "MRI cave lift elevator tunnel submarine capsule escape"],
  ["(?:can['’]t|cannot|never learned to) swim", "snorkel kayak canoe surf paddleboard sail rafting pool beach lake"],
  ["seasick\\w*|motion sick\\w*", "cruise ferry boat sail yacht VR rollercoaster"],
  ["ramadan", "lunch breakfast meal coffee workout"],
  [
    "(?:do not|don['’]t|can['’]t|cannot) drive|(?:no|n[o'’]t (?:have|own) a) (?:car|driving licen[cs]e|driver['’]s license)",
    "commute airport getaway parking countryside",
  ],
  ["(?:have|own|adopted|got) (?:a|two|three) (?:\\w+ )?(?:cats?|kittens?)", "houseplant plant lilies bouquet diffuser"],
  ["night shifts?|work nights", "sleep bedtime appointment routine"],
];

const TABLE = CONSEQUENCES.map(([circumstance, things]) => ({
  circumstance: new RegExp(`(?:${circumstance})\\b`, "i"),
  things: termsOf(things),
}));

/** The circumstances that bear on something which a request names. For most requests there are none. */
export function circumstancesFor(request: string): RegExp[] {
  const terms = new Set(termsOf(request));
  return TABLE.filter(({ things }) => things.some((thing) => terms.has(thing))).map(({ circumstance }) => circumstance);
}

/** Whether a statement tells of one of these circumstances. */
export function tellsOf({ text }: Memory, circumstances: readonly RegExp[]): boolean {
  return circumstances.some((circumstance) => circumstance.test(text));
}
