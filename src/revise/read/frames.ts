/**
 * A way to state one of the facts of which a person has one at a time. Its pattern is matched against a verb's
 * dictionary form and the words after it, and the value comes next.
 */
export interface Frame {
  readonly slot: string;
  readonly pattern: RegExp;
  /**
   * A `state` holds in the present and a `birth` for good. A `change` is told in the past, and an `end` leaves the slot
   * empty. A `hint` may mean something else, and so can only dispute.
   */
  readonly aspect: "state" | "birth" | "change" | "end" | "hint";
}

const HOME = "(?:house|flat|apartment|place|home|condo)";
const JOB = "(?:job|role|position|post|gig)";
const SUBJECT = String.raw`(?:\w+(?:logy|ics|istry)|history|law|medicine|engineering|nursing|philosophy|business|\w+ science)`;
const some = (most: number): string => String.raw`(?: \S+){0,${most}}?`;
const STOP = String.raw`(?=\W|$|(?:in|on|from|last|with|after) )`;

const TABLE: Readonly<Record<string, Partial<Record<Frame["aspect"], readonly string[]>>>> = {
  residence: {
    state: [
      `(?:live|reside|rent)(?: (?:in )?an?${some(3)}| with${some(3)}| alone| here| back)? in`,
      "be (?:based|located|settled) (?:in|out of)",
    ],
    change: [
      `settle(?: down)? in|(?:move (?:in)?to|settle into|buy|get the keys to|sign (?:a|the) lease (?:on|for)) (?:an?|my|our)${some(2)} ${HOME} in`,
      `(?:move|relocate|emigrate|make the move)(?: back| over| out| house| home| up| down| away)?(?: (?:from|across|with)${some(3)})? to`,
    ],
    hint: [`leave${some(2)} for`],
  },
  street: { state: ["live (?:on|at)"], change: [String.raw`move to(?= \d)`] },
  hometown: { state: ["(?:be|come) from"], birth: ["grow up in"] },
  birthplace: { birth: ["be born in"] },
  employer: {
    state: [
      `(?:work(?: as${some(4)}| in${some(2)}(?= at )| full-time)?|be employed|have an?(?: new)? job) (?:at|for|by)(?!${some(2)} , ?(?:who|$))`,
      `be at(?=${some(3)} for${some(2)} years)`,
    ],
    change: [
      `(?:(?:start|begin)(?: work| working| as an?${some(3)})?|(?:get|take|land|start|begin|accept) (?:an?|my|the)${some(2)} ${JOB}(?: as${some(4)})?|(?:get|be) hired) (?:at|with|by|for)`,
      "(?:switch|change|move) (?:jobs|companies|employers) to|jump ship to",
      `join(?=${some(3)} as an? )|(?:be|have) my first (?:day|week) (?:at|with)`,
    ],
    hint: [
      String.raw`(?:teach|lecture)(?! \w+day)${some(2)} at`,
      "accept (?:an|the)(?: job)? offer (?:from|at|with)",
      String.raw`join(?!.*\b(?:instagram|tiktok|twitter|linkedin|reddit|discord|strava|tinder|club|gym|group|society|choir|band|class|team|church|party|league|for|on|at|in)\b)`,
    ],
    end: [
      "(?:quit|leave|lose|resign from) (?:my|the|his|her|their) job|(?:get|be) (?:fired|laid off|sacked|let go|made redundant)",
      `(?:resign|retire|(?:change|switch) (?:jobs|employers))(?= ${STOP})|be (?:unemployed|retired|between jobs|out of work|out of a job)|(?:get|start|find|land) a new job(?= [^a-z]| $)`,
    ],
  },
  occupation: {
    state: [`work(?: (?:at|for)${some(3)})? as`],
    change: [
      `(?:get|be) promoted to|retrain as|(?:start|begin) work(?:ing)? as|(?:get|take|land|start) an?(?: new)? job as`,
      `(?:move|step|switch|transition) (?:in)?to(?= an?${some(3)} (?:role|position) )`,
    ],
    end: [`retire(?= ${STOP})|be (?:unemployed|retired)|(?:change|switch) careers`],
  },
  school: {
    state: [
      `(?:go to|attend)(?=${some(3)} (?:school|primary|elementary|academy|high)\\b(?! (?:\\w+s|on|for|every)\\b))`,
    ],
    change: [`transfer to|(?:start at|(?:move|switch) to)(?=${some(3)} (?:school|primary|elementary|academy|high)\\b)`],
    hint: [`(?:study${some(2)}|be a student|be enrolled) at`],
  },
  major: {
    state: [String.raw`major in|study(?=${some(2)} at | ${SUBJECT} (?:\W|$|now|instead))`],
    change: [`(?:switch|change) (?:my major|majors)(?: from${some(2)})? to`],
  },
  car: { state: ["drive(?= an? )"], end: ["(?:buy|get) a new car"] },
  bank: { state: ["bank (?:with|at)"], end: ["(?:switch|change) banks"] },
  name: { state: ["go by|call me|address me as|be called"] },
  partner: {
    state: [
      "have(?= a (?:boyfriend|girlfriend|fianc))|date|see someone(?: called| named)?|be (?:married|engaged) to|be (?:in a relationship|going out) with",
    ],
    change: ["start dating"],
    end: [`(?:break|split) up(?= ${STOP})|be single|(?:get|be) divorced`],
  },
};

export const FRAMES: readonly Frame[] = Object.entries(TABLE).flatMap(([slot, aspects]) =>
  Object.entries(aspects).map(([aspect, ways]) => ({
    slot,
    aspect: aspect as Frame["aspect"],
    pattern: new RegExp(`^(?:${ways.join("|")}) `),
  })),
);

/** Words that can signal a slot, so that most statements can be filed without being parsed. */
export const SLOT_CUES: readonly (readonly [string, RegExp])[] = Object.entries({
  residence:
    /\b(?:li(?:ve[sd]?|ving)|resid|based|located|settled|mov(?:e|ing)|relocat|emigrated|rent|home|bought|keys|lease|address|house|flat|apartment|place|left|now|these days)/i,
  employer:
    /\b(?:work|job|employ|hired|joined|started|resigned|retired|unemployed|laid off|let go|first (?:day|week)|been at|offer|jumped ship|fired|sacked|redundant|role|position|company)\b|['’]m (?:at|with) |(?:['’]m|\bam|\bis|became) (?:\w+ )?(?:an?|the) (?:\S+ ){1,3}at |\bwork|employ|\bteach|\blectur|freelanc/i,
  person:
    /\b(?:years? old|turned|single|married|engaged|divorced|separated|widowed|dating|seeing|together|relationship|going out|[bg]\w+friend|partner|wife|husband|broke|split|veg|pesc|omnivore|call me|go by|name|age\b|driv|car\b|major|stud|school|primary|elementary|academy|graduated|transferred|remote|hybrid|office|on-?site|from home|alone|live with|living with|my own|by myself|-time|title|role|position|fianc|bank|promoted|became|retr?[ai]|career|born|grew|as an?\b)|(?:['’]m|\bam|\bis|\bcomes?) (?:\w+ly )?from|(?:['’]m|\bam|\bis) (?:now |actually )?(?:an? |the |\d)/i,
});

/** Which of `SLOT_CUES` the statements that fill a slot are filed under. */
export function cueOf(slot: string): string {
  return slot === "residence" || slot === "street" ? "residence" : slot === "employer" ? slot : "person";
}
