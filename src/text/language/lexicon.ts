import { verbForms } from "./verbs.ts";
import { wordTable } from "./words.ts";

/** Classes of words that behave alike, so that what is learned or ruled for one holds for all. */
const SENSES = wordTable({
  liking: `like love enjoy adore prefer appreciate favor favour fancy relish cherish value crave treasure embrace prioritize
    prioritise gravitate thrive savor savour admire`,
  disliking: "hate dislike detest loathe despise abhor dread distrust resent",
  shunning: "avoid refuse shun abstain refrain boycott reject skip steer eschew exclude",
  fondness: `fan favorite favorites fond keen passionate passion obsessed interested interest partial go-to sucker addicted hooked
    enthusiast lover buff avid preference preferences preferred fondness affinity drawn motivated fascinated enthusiastic impressed inspired intrigued captivated`,
  aversion:
    "aversion distaste averse sick fed bored weary peeve turn-off uninterested disinterested opposed tired uncomfortable uneasy bias",
  pleasing:
    "fascinate excite captivate appeal relax calm inspire energize energise delight thrill suit soothe resonate satisfy intrigue",
  displeasing: "bore annoy irritate frustrate bother disgust drain exhaust overwhelm stress distract repel irk",
  praise: `great fun enjoyable engaging relaxing exciting rewarding fulfilling enriching inspiring delicious tasty wonderful amazing
    fantastic best perfect ideal lovely beautiful fascinating interesting entertaining helpful useful valuable effective soothing calming
    satisfying refreshing energizing exhilarating insightful stimulating appealing comfortable comforting liberating therapeutic
    motivating convenient good better awesome brilliant confident joy pleasure meaningful beneficial empowering invigorating thrilling`,
  blame: `boring tedious dull annoying irritating frustrating exhausting draining overwhelming stressful awful terrible horrible gross
    disgusting worst overrated pointless useless unengaging monotonous repetitive tiring distracting difficult awkward unappealing
    unpleasant bland bad worse unhelpful ineffective restrictive limiting stifling impersonal superficial shallow disappointing
    detrimental anxious intimidating burdensome chore waste tiresome unfulfilling unproductive disheartening cumbersome predictable`,
  ailment: `allergic allergy allergies intolerant intolerance intolerances celiac coeliac diabetic diabetes asthma asthmatic epilepsy epileptic
    migraine migraines arthritis eczema anaphylaxis anaphylactic epipen hives rash ibs crohn gout hypertension pregnant breastfeeding
    pacemaker warfarin thinners insulin wheelchair crutches cane blind deaf colorblind colourblind color-blind colour-blind dyslexic dyslexia adhd autistic
    autism ptsd vertigo seasick carsick nauseous nausea dizzy disabled disability impaired impairment injury injured sensitive sensitivity
    sober sobriety alcoholic reflux tinnitus seizures seizure hernia sciatica osteoporosis immunocompromised chronic hypoglycemia cholesterol
    kidney mobility sprained fractured copd lupus fibromyalgia psoriasis rosacea apnea insomnia wheeze`,
  diet: `vegetarian vegan pescatarian pescetarian kosher halal keto paleo teetotal teetotaler teetotaller gluten-free dairy-free nut-free
    plant-based low-sodium low-carb low-fodmap sugar-free meat-free lactose gluten diet fasting ramadan sabbath shabbat jain`,
  fear: "phobia phobic afraid terrified scared fear claustrophobic claustrophobia acrophobia arachnophobia petrified panic frightened",
  limit: `budget afford maximum max cap capped limit limited ceiling tops exceed must mandatory required requirement non-negotiable
    dealbreaker deal-breaker forbidden prohibited banned off-limits allowed unable unavailable strictly exclusively insist restricted`,
  reply: `answer answers reply replies response responses respond explanation explanations summary summaries emoji emojis bullet bullets
    markdown format formatting tone jargon preamble disclaimer disclaimers apologies apologize apologise citations sources units
    concise brief verbose wording spelling suggestions recommendations examples`,
  standing: `always never whenever henceforth onward onwards default every future anytime permanently forever consistently`,
  habit: `usually often typically normally generally regularly daily weekly mostly tend rarely seldom sometimes frequently weekends weekdays
    mornings evenings nightly`,
  ending: `stop quit cease abandon ditch drop cancel sell resign retire divorce outgrow scrap unsubscribe discontinue graduate`,
  changing:
    "move relocate switch swap change transfer migrate upgrade become join start begin adopt marry promote rename reschedule postpone",
  sequence: "first then next finally afterwards step steps followed lastly procedure process routine checklist",
});

export type Sense = NonNullable<ReturnType<typeof SENSES.get>>;

let inflected: ReadonlyMap<string, Sense> | undefined;

function inflectAll(): Map<string, Sense> {
  const senses = new Map([...SENSES].map(([word, sense]) => [`${word}s`, sense]));
  for (const [form, { lemma }] of verbForms()) {
    const sense = SENSES.get(lemma);
    if (sense) senses.set(form, sense);
  }
  return new Map([...senses, ...SENSES]);
}

export function senseOf(word: string): Sense | undefined {
  inflected ??= inflectAll();
  return inflected.get(word);
}
