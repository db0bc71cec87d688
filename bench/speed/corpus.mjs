// A seeded diary of one person's messages: distinct sentences over many topics, people and places.

const list = (text) => text.split(/,\s*/);
const SYLLABLES = list(
  "al, be, cor, da, el, fi, gan, ha, is, jo, ka, li, mar, no, os, pe, ri, sa, tor, ul, ve, wen, yo, zel",
);
const TOPICS = [
  [
    "cooked, baked, roasted, ordered, froze",
    "lentil soup, rye bread, mushroom risotto, plum tart, dumplings, grilled aubergine, miso ramen",
    "too salty, worth the effort, gone by evening",
  ],
  [
    "repaired, painted, measured, insulated, sanded",
    "garden fence, attic window, kitchen shelf, bathroom tiles, front door, staircase, gutter",
    "badly warped, cheaper than feared, still draughty",
  ],
  [
    "reviewed, drafted, signed, postponed, presented",
    "quarterly budget, supplier contract, hiring plan, audit report, sales forecast, grant proposal",
    "approved without changes, full of gaps, sent to legal",
  ],
  [
    "debugged, deployed, profiled, rewrote, documented",
    "billing service, login form, search index, backup script, mobile app, data pipeline, cache layer",
    "leaking memory, twice as fast, rolled back",
  ],
  [
    "booked, missed, cancelled, upgraded, compared",
    "night train, ferry crossing, mountain hut, rental car, walking tour, airport shuttle",
    "an hour late, nearly empty, overpriced",
  ],
  [
    "practised, recorded, performed, transcribed, heard",
    "cello sonata, jazz standard, choir piece, drum solo, folk ballad, piano etude",
    "out of tune, very moving, hard to follow",
  ],
  [
    "planted, pruned, watered, harvested, repotted",
    "tomato bed, apple tree, lavender hedge, fern, pumpkin patch, climbing rose",
    "covered in aphids, in full bloom, hit by frost",
  ],
  [
    "read, borrowed, annotated, translated, returned",
    "detective novel, travel memoir, poetry collection, physics textbook, biography, comic",
    "slow to start, beautifully written, missing pages",
  ],
  [
    "finished, skipped, timed, coached, joined",
    "trail run, swimming lesson, climbing session, tennis match, yoga class, rowing race",
    "exhausting, a personal best, rained off",
  ],
  [
    "photographed, sketched, spotted, fed, filmed",
    "grey heron, stray kitten, red fox, barn owl, seal colony, hedgehog",
    "surprisingly tame, limping, hard to see",
  ],
  [
    "bought, sold, insured, wrapped, tested",
    "road bicycle, wool coat, espresso machine, film camera, standing desk, tent",
    "scratched, a bargain, the wrong size",
  ],
  [
    "studied, taught, revised, graded, discussed",
    "algebra homework, history essay, Spanish grammar, chemistry lab, driving theory",
    "harder than expected, well received, unfinished",
  ],
].map((parts) => parts.map(list));
const WHEN = list(
  "yesterday, this morning, last week, on Sunday, after lunch, before work, in the rain, at short notice",
);
const RELATIONS = list("colleague, neighbour, cousin, dentist, landlord, friend, tutor, client");
const START = Date.parse("2020-01-01");
const HALF_HOUR = 1_800_000;

function generator(seed) {
  let state = seed;
  const below = (limit) => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  const pick = (items) => items[below(items.length)];
  const name = (syllables) =>
    Array.from({ length: syllables }, () => pick(SYLLABLES))
      .join("")
      .replace(/^./, (first) => first.toUpperCase());
  return () => {
    const [verb, thing, verdict] = pick(TOPICS).map(pick);
    return {
      pick,
      verb,
      thing,
      verdict,
      person: name(2),
      place: `${name(2)}${pick(["by", "mouth", "stad"])}`,
      when: pick(WHEN),
      relation: pick(RELATIONS),
      number: 2 + below(900),
    };
  };
}

/** The first `count` messages. Each is one sentence, so that it is one memory in every system. */
export function messages(count) {
  const next = generator(1);
  const contents = new Set();
  while (contents.size < count) {
    const { pick, verb, thing, verdict, person, place, when, relation, number } = next();
    contents.add(
      pick([
        `I ${verb} the ${thing} with ${person} in ${place} ${when}.`,
        `The ${thing} that ${person} ${verb} in ${place} was ${verdict}.`,
        `My ${relation} ${person} ${verb} the ${thing} ${when} for ${number} euros.`,
        `We spent ${number} minutes on the ${thing} near ${place} because it was ${verdict}.`,
        `${person} from ${place} told me that the ${thing} was ${verdict}.`,
        `Could you help me with the ${thing} that I ${verb} for ${person} ${when}?`,
        `My ${relation} ${person} really likes the ${thing} in ${place}.`,
        `I prefer the ${thing} from ${place} when ${person} is visiting.`,
      ]),
    );
  }
  return Array.from(contents, (content, index) => ({
    role: "user",
    content,
    at: new Date(START + index * HALF_HOUR).toISOString(),
    session: `day ${Math.floor(index / 20)}`,
  }));
}

/** The same text as a chat with an assistant: two sentences from the user, then eighteen in reply. */
export function asChat(sentences) {
  const turn = (role, some) => ({ ...some[0], role, content: some.map(({ content }) => content).join(" ") });
  return sentences.flatMap((_, at) =>
    at % 20 ? [] : [turn("user", sentences.slice(at, at + 2)), turn("assistant", sentences.slice(at + 2, at + 20))],
  );
}

export function queries(count) {
  const next = generator(2);
  return Array.from({ length: count }, () => {
    const { pick, verb, thing, person, place, relation } = next();
    return pick([
      `Who ${verb} the ${thing} in ${place}?`,
      `What did ${person} say about the ${thing}?`,
      `When was the ${thing} ${verb}?`,
      `Suggest a present for my ${relation} ${person}.`,
      `Help me plan the next ${thing}.`,
    ]);
  });
}
