import type { Memory } from "../../domain/memory.ts";
import { termsOf } from "../../domain/terms.ts";
import type { Subject } from "./model/subject.ts";
import { isOn } from "./profile.ts";

/**
 * A statement has one topic, but some circumstances reach into others: being vegan is about food, and still rules out
 * leather boots. This is such a circumstance, and the things outside its topic that it bears on.
 */
interface Consequence {
  readonly circumstance: RegExp;
  readonly things: readonly string[];
}

const NOT_DENIED = "(?<!(?:not|n['’]t|no|no longer) (?:have )?)";

function table(rows: readonly (readonly [circumstance: string, things: string])[]): Consequence[] {
  return rows.map(([circumstance, things]) => ({
    circumstance: new RegExp(`${NOT_DENIED}(?:${circumstance})\\b`, "i"),
    things: termsOf(things),
  }));
}

const ANYWHERE = table([
  ["ADHD", "focus concentrate procrastinate distracted organise organize"],
  ["left-handed", "guitar scissors mouse golf knife pen calligraphy racket"],
  ["(?:never|n['’]t|not) (?:buy|shop|order) (?:anything )?(?:from|at|on)|boycott\\w*", "buy shop purchase"],
  ["(?:tight|strict|limited) budget|money is tight|can['’]t afford", "buy shop purchase upgrade"],
  ["(?:on|use|run) (?:an? )?(?:\\w+ )?(?:mac(?:book|os)?|windows|linux|ubuntu)", "install uninstall shortcut terminal"],
  ["colou?r[- ]?blind\\w*", "colour color palette slides theme diagram map legend highlight outfit paint wiring"],
  ["deaf|hard of hearing|hearing (?:loss|aids?)", "podcast audiobook webinar lecture alarm doorbell"],
]);
/** Computers have boots, tunnels and pools of their own. */
const AWAY_FROM_COMPUTERS = table([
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
    "candle incense freshener diffuser fireplace bonfire smoke carpet bleach kitten puppy altitude scuba jog",
  ],
  ["hay ?fever|pollen", "flowers bouquet picnic meadow park hike camping lawn garden"],
  ["allerg\\w+ to (?:\\w+ and )?(?:cats|dogs)|(?:cat|dog) allergy", "petsit homestay Airbnb housemate roommate"],
  ["eczema|psoriasis|sensitive skin", "detergent softener soap wool sweater bedding sheets chlorine"],
  ["co?eliac|gluten", "beer ale lager brewery"],
  ["crowds", "market festival concert parade carnival stadium mall fireworks"],
  ["I live in|I['’]m based in", "weather forecast umbrella outside near nearby local zone"],
  ["(?:never|n['’]t|not|no longer) fly|(?:of|up) flying", "holiday vacation trip abroad getaway honeymoon"],
  ["latex", "balloons decorations gloves condoms mattress plasters bandage"],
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
    "venue concert theatre theater cinema museum festival stadium office party beach",
  ],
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
]);
const COMPUTING = ["code", "packages", "tests", "releases", "systems", "data", "gadgets", "security"];

/** The circumstances that bear on something which a request names. For most requests there are none. */
export function circumstancesFor(request: string, subject: Subject): RegExp[] {
  const terms = new Set(termsOf(request));
  return (isOn(subject, ...COMPUTING) ? ANYWHERE : [...ANYWHERE, ...AWAY_FROM_COMPUTERS])
    .filter(({ things }) => things.some((thing) => terms.has(thing)))
    .map(({ circumstance }) => circumstance);
}

/** Whether a statement tells of one of these circumstances. */
export function tellsOf({ text }: Memory, circumstances: readonly RegExp[]): boolean {
  return circumstances.some((circumstance) => circumstance.test(text));
}
