/**
 * The parts that the patterns below share. A name is told by its capital, so the patterns mind case. Letters are
 * ranges, because Unicode classes took 200 ms to compile.
 */
const PARTS: Readonly<Record<string, string>> = {
  I: "(?:[Ii]|[Ww]e)(?:['’]ve| have| had)?(?: (?:just|finally|recently|now|actually|officially|also|sadly)){0,2}",
  AM: "(?:[Ii]['’]?m|[Ii] am|[Ww]e['’]re|[Ww]e are)(?: (?:now|finally|officially|actually|totally|completely)){0,2}",
  WAS: "(?:[Ii]|[Ww]e)(?:['’]ve| have)?(?: just| finally| recently)? (?:been|was|were|got)",
  NAME: String.raw`(?!(?:It|That|This|He|She|They|The|My|Our|If|Nobody|Someone)\b)([A-ZÀ-Þ][\wÀ-ž&'’-]+(?: [A-ZÀ-Þ][\wÀ-ž&'’-]+){0,2})`,
  // Someone else, a supposition or a denial must not pass for a part of the thing.
  THING: String.raw`((?:(?!(?:[Ii]|[Ii]f|[Ww]hen|[Mm]aybe|not|never|says?|said|thinks?|and|but)\b)[\wÀ-ž-]+ ){0,3}?[\wÀ-ž-]+)`,
  MY: "(?:[Mm]y|[Oo]ur|[Tt]he)",
  GOT: "(?: (?:is|are|was|were|got|has been|have been)|['’]s(?: been)?)(?: now| just| finally| officially)?",
  EVENT: String.raw`((?:\w+ ){0,2}(?:wedding|trip|holiday|vacation|appointment|interview|flight|party|marathon|race|surgery|operation|conference|concert|launch|exam|booking|reservation))`,
  AILMENT: String.raw`((?:\w+ )?(?:cold|flu|cough|fever|rash|insomnia|migraines|headaches|pain|injury|infection|eczema|acne|allergy|intolerance))`,
  LIMB: "(back|knee|shoulder|ankle|wrist|hip|neck|leg|arm|foot|elbow)",
  PET: "(dog|cat|puppy|kitten|rabbit|hamster|horse|parrot|budgie|guinea pig)",
  DETAIL: "((?:phone |mobile |cell )?number|email(?: address)?|address|phone|car|laptop)",
  VALUE: String.raw`(?=an? |[A-HJ-Z\d(+]|\S+@)`,
  JOB: "(?:job|role|position|post)",
  NOW: "(?:now|these days|nowadays)",
  OVER: "(?:any ?more|now|these days)",
  END: String.raw`(?= ?[.,;!—–]| ?$| (?:now|last|this|in|on|yesterday|today|recently|again|for good|after|because|so|and|a \w+ ago|\w+ \w+ ago)\b)`,
};

/** Each idiom, from the start of a sentence, and its plain wording. What follows it is kept. */
// biome-ignore format: a table, one idiom a line
const IDIOMS: readonly (readonly [string, string])[] = [
  // Homes
  ["<NAME> is (?:(?:my |our )?home <NOW>|now (?:my |our )?home|(?:my|our) new home|where (?:I|we) live)", "I now live in $1"],
  ["<I> call <NAME> home", "I live in $1"],
  ["<AM> an? <NAME> resident", "I live in $1"],
  ["(?:<MY> (?:company|job|employer|firm)|Work|They) (?:has |have )?(?:relocated|moved|transferred) (?:me|us) to (?=[A-ZÀ-Þ])", "I moved to "],
  ["<MY> (?:big )?move to <NAME> (?:is (?:finally )?(?:done|complete|finished)|went \\w+)", "I moved to $1"],
  ["<I> (?:moved out and )?(?:got|found) (?:my|our) own (?:place|flat|apartment)", "I no longer live with parents or roommates"],
  ["(?:[Mm]y \\w+|<NAME>) (?:has |just )?moved in with me", "I no longer live alone"],
  ["(?:(?:Ever s|S)ince|After) (?:moving|relocating) to <NAME>,? (?=(?:I|we)\\b(?!['’](?:d|ll)| w[oi]))", "I moved to $1, and "],
  ["<NAME> and (?:his|her) \\w+ (?:have |just )?(?=moved|relocated)", "$1 "],
  ["<I> finished moving (?=(?:in)?to )", "I moved "],
  // Work and study
  ["(?:Ever s|S)ince (?:leaving|quitting) <NAME>,? (?=I\\b)(?!.*\\b(?:morning|today|tonight|night)\\b)", "I left $1, and "],
  ["<NAME> (?:has |just )?(?:let me go|laid me off|fired me|sacked me|made me redundant)", "I no longer work at $1"],
  ["(?:(?:\\w+ ){1,2}was|Today is) my (?:last|final) day (?:at|with) <NAME>", "I no longer work at $1"],
  ["<I> had my (?:last|final) day (?:at|with) <NAME>", "I no longer work at $1"],
  ["<NAME> (?:has |just )?hired me(?!.* (?:to|for) )", "I got hired at $1"],
  ["<I> (?:moved|switched)(?: on| over)? to (?=an? (?:\\w+ )?<JOB> (?:at|with))", "I started "],
  ["<I> (?:gone|went|switched) (?:back to |to |fully |full-time )?(?:freelanc(?:e|ing)|self-employed|solo)<END>", "I quit my job"],
  ["<I> (?:found|got|landed) (?:a job|work)<END>", "I am no longer unemployed, and I am no longer looking for a job"],
  ["<I> left (?:teach|nurs|engineer|consult|bank|account|farm|market)ing<END>", "I changed careers"],
  ["(?:<WAS> made|<I> qualified as) (?:an? |(?=head|senior|partner|manager|director))", "I became a "],
  ["They(?:['’]ve)? made me (?:an? |the )?(?=(?:\\w+ )?(?:lead|manager|director|partner|supervisor)\\b)", "I became a "],
  ["<WAS> (?:moved|switched|put) (?:on|to|onto) (?=(?:the )?\\w+ shifts?)", "I now work "],
  ["(?:<I> (?:report(?: directly)? to|work under)|<AM> reporting to) <NAME>", "My manager is $1"],
  ["<NAME> (?:now )?(?:manages|supervises|is managing|is supervising) me", "My manager is $1"],
  ["<NAME> (?:now )?reports to <NAME>", "$1's manager is $2"],
  ["<I> (?:finished|completed) my (?:degree|studies)", "I graduated"],
  ["<I> (?:got|received) a (?:pay )?(?:raise|rise|bump) to ", "I now earn "],
  ["[Mm]y (?:internship|contract|job|time) (?:at|with) <NAME> (?:is over|(?:has )?ended)", "I no longer work at $1"],
  // Partners, family and pets
  ["<NAME> (?:has |just )?(?:dumped me|broke up with me|is my ex|and I (?:have )?(?:parted ways|called it quits|ended things))", "I broke up with $1"],
  ["(?:Things (?:have )?ended|<I> ended things|It['’]s over) with <NAME>", "I broke up with $1"],
  ["(?:(?:[Mm]y (?:wife|husband)|<NAME>) and I|We) (?:have |are |got )?(?:separated|divorced|a divorce)<END>", "I got divorced"],
  ["<NAME> and I are (?:together|dating|a couple)<END>", "I am dating $1"],
  ["<AM> seeing an? (?:guy|girl|man|woman) (?:called|named) ", "I am dating "],
  ["<AM> (?:not seeing(?=.* any ?more)|no longer seeing) <NAME>", "I am no longer dating $1"],
  ["<I> (?:called|broke|broken) off <MY> engagement", "I am no longer engaged"],
  ["(?:<AM>(?=.* now)|<I> (?:been|started)) (?:seeing someone|in a relationship)(?= now| for |[.,!]|$)", "I am no longer single"],
  ["<I> (?:have|got) a (?:girlfriend|boyfriend)(?= now)", "I am no longer single"],
  ["(?:[Mm]y|[Oo]ur|[Tt]he) divorce(?:<GOT> (?:finali[sz]ed|final)| (?:came|went) through)", "I got divorced"],
  ["<AM> a (?:father|mother|dad|mum|mom|parent) of (two|three|four|five|\\d)<END>", "I now have $1 kids"],
  ["<I> (?:gave birth|given birth|had (?:the|my|our) baby)", "I am no longer pregnant"],
  ["([Mm]y \\w+|<NAME>) (?:has |just )?(?:gave birth|given birth|had (?:the|her) baby)", "$1 is no longer pregnant"],
  ["<NAME> and I are (?:getting (?:a )?divorced?|divorcing|separating|splitting up)", "I think I broke up with $1"],
  ["<NAME> and <NAME> (?:have |just )?(?:broke|broken|split) up", "$1 broke up with $2, and $2 broke up with $1"],
  ["(?:It|Things) (?:didn['’]t|did not) work out with <NAME>", "I broke up with $1"],
  ["<I> (?:to )?put <NAME> (?:down|to sleep)<END>(?<= down)", "$1 died"],
  ["<I> (?:to )?put <MY> <PET> (?:down|to sleep)(?! (?:on|in) (?:the|a|my|his|her) )<END>", "My $1 died"],
  ["<I> (?:sadly )?lost <MY> (?:old |beloved )?<PET>(?: [A-Z]\\w+)?(?= (?:last (?:month|year)|to \\w+))", "My $1 died"],
  ["(?:It|Today|Yesterday) (?:was|is) my (\\d\\d)(?:st|nd|rd|th) birthday", "I turned $1"],
  // Things and arrangements that end
  ["<MY> <THING><GOT> (?:sold|stolen|written off|totall?ed|scrapped|repossessed)<END>", "I got rid of my $1"],
  ["<I> (?:totall?ed|wrote off|written off) <MY> ", "I got rid of my "],
  ["<MY> <EVENT><GOT> (?:cancell?ed|called off|off)<END>", "I cancelled my $1"],
  ["<MY> <EVENT> (?:fell through|(?:is not|isn['’]t|is no longer) happening)", "I cancelled my $1"],
  ["<I> called off (?=<MY> )", "I cancelled "],
  ["<I> let <MY> <THING> (?:lapse|expire|run out)<END>(?<=(?:subscription|membership) \\w+(?: out)?)", "I cancelled my $1"],
  ["<MY> <THING> (?:subscription|membership) (?:has )?(?:lapsed|expired|ended|ran out)", "I cancelled my $1"],
  ["<I> (?:got|had) my (braces|cast|tattoo) (?:off|removed|taken off)", "I got rid of my $1"],
  ["<I> (?:didn['’]t|did not) renew <MY> ", "I cancelled my "],
  ["(?:They(?:['’]ve)?|<MY> \\w+(?: has)?) put me on (?=.*\\binstead\\b)", "I now take "],
  ["<I> closed <MY> <NAME> account", "I cancelled $1"],
  ["[Mm]y ((?:\\w+ ){1,2}(?:course|lessons|classes)) (?:has |have )?(?:ended|finished)<END>", "I quit my $1"],
  // Habits that end
  ["[Mm]y <THING> days are (?:over|behind me|done)", "I gave up $1"],
  ["<THING> (?:is|are) (?:now )?a thing of the past for me", "I gave up $1"],
  ["[Nn]o more <THING> for me(?=[.!]?$| from now on| ever)", "I gave up $1"],
  ["<I> (?:packed in|jacked in|st(?:epped|ood) back from|walked away from|said goodbye to(?= \\w+ing\\b)) (?=(?:the )?[a-z]+<END>|\\w+ing\\b)", "I gave up "],
  ["<I> put <THING> on (?:hold|ice|the back burner)(?<!(?:call|him|her|them) on hold)", "I gave up $1"],
  ["<I> dropped <NAME><END>", "I gave up $1"],
  ["(?:<AM>|<WAS>) (?:\\w+ (?:weeks|months|years?) )?(?:smoke|cigarette)-free", "I no longer smoke"],
  ["<AM> (?:an? )?(?:non-?|ex-|former )smoker", "I no longer smoke"],
  ["(?:<AM>|<WAS>|<I> (?:gone|went)) (?:completely )?(?:teetotal|sober(?= (?:for|since) (?!(?:\\w+ )?(?:hours?|days?|\\w+day)\\b)))", "I no longer drink alcohol"],
  ["(?:<AM>(?=.* <NOW>)|<I> (?:gone|went)) (?:completely |totally )?(\\w+)-free<END>", "I gave up $1"],
  ["<I> (?:learned|learnt) (?:how )?to (swim|drive|cook|ski|ride a bike)<END>", "I can $1 now"],
  // Health
  ["<MY> <AILMENT>(?:<GOT> (?:gone|cured|a misdiagnosis)| (?:has |have )?(?:cleared up|gone away|went away|healed))<END>", "I no longer have $1"],
  ["<AM> over (?:my|the|that) <AILMENT><END>", "I no longer have $1"],
  ["[Mm]y <LIMB> (?:is (?:fine|better|all better|okay|OK) (?:now|again)|has (?:fully )?(?:healed|recovered))", "I no longer have a $1"],
  // Tastes
  ["<THING> (?:just |really )?(?:(?:do|does)(?:n['’]t| not) do (?:it|much|anything) for me|no longer (?:do|does) it for me)", "I no longer like $1"],
  ["<THING> (?:has|have) lost (?:its|their) (?:appeal|charm|shine|magic)", "I no longer like $1"],
  ["<THING> (?:has|have) (?:really |finally |actually )?(?:grown on me|won me over)", "I now like $1"],
  ["<THING> (?:(?:do|does)(?:n['’]t| not) (?:scare|frighten) me any ?more|no longer (?:scares?|frightens?) me)", "I am no longer afraid of $1"],
  ["[Ii] (?:can['’]t|cannot|can no longer) (?:handle|take|face|do) <THING> (?=<OVER>)", "I no longer like $1 "],
  ["<I> changed my mind (?:on|about) <THING>[,:;—– -]{1,3}(?:it['’]s|they['’]re|it is|they are) (?:actually |really )?(?:great|good|lovely|delicious|brilliant|amazing|fun)", "I now like $1"],
  ["<AM> an? (?:big |heavy |huge |regular )?(\\w+) (drink|eat|play)er<END>(?<!(?:big|heavy|picky|fussy|social|team) \\w+)", "I $2 $1"],
  ["<AM> an? (morning|cat|dog|coffee|tea|beach|city) person", "I now like $1"],
  ["[Ii](?:['’]m| am) (?:not|no longer) an? (morning|cat|dog|coffee|tea|beach|city) person", "I no longer like $1"],
  // Values
  ["(?:New|Updated) ((?:\\w+ )?(?:number|address|email|deadline|budget|password|time|date|title|dose|rate|manager)): ", "My new $1 is "],
  ["<I> (?:have|got|bought) a new <DETAIL>[,:—– -]{1,3}(?:it['’]s )?<VALUE>", "My new $1 is "],
  ["(?:[Mm]y <DETAIL> (?:has )?changed|<I> changed my <DETAIL>)[,:—– -]{1,3}it['’]s (?:now )?", "My new $1$2 is "],
  ["([A-Z][a-z]+) from now on(?=,? please|[.!]?$)(?<!(?:Not|Never|Only) from now on)", "From now on, use $1"],
  ["<I> (?:gone|went|moved) over to (?=(?:Android|iPhone|Linux|Windows|Mac)\\b)", "I switched to "],
  ["[Ii](?: get|(?:['’]ve| have) been getting) up (?=(?:at|around) )", "I wake up "],
  ["[Ii] (?:follow|eat|keep) an? (?:strict )?(vegan|vegetarian|pescatarian|\\w+-free) diet", "I am $1"],
  ["<I> (?:reintroduced <THING><END>|added <THING> back (?:in)?to my diet)", "I now eat $1$2"],
  ["[Ii] (now )?(?:make|get paid) (?=[$€£]?\\d[\\d,.]*(?:k\\b|,?000))", "I $1earn "],
  ["(?:[Ll]et['’]s m|[Pp]lease m|M)ake <MY> ((?:\\w+ )?(?:budget|deadline|limit|target))(?: to| at)? ", "The $1 is now "],
  ["(?:[Pp]lease )?[Uu]se (\\S+) as my (email|username|number|phone number)(?: address)?", "My $2 is now $1"],
  ["[Nn]o more <THING>(?: (?:at|in) [\\w ]{1,20})?,? (?:please|from now on)", "Stop using $1"],
  ["(?:[Pp]lease )?[Uu]se (\\S+@\\S+) (?=from now on|instead|going forward)", "My email is now $1 "],
  ["(?:[Yy]ou can )?(?:[Rr]each|[Cc]all|[Tt]ext) me (?:on|at) (?=[+(]?\\d[\\d ()-]{6})", "My phone number is "],
  ["(?:[Yy]ou can )?(?:[Rr]each|[Ee]mail|[Cc]ontact) me at (?=\\S+@)", "My email is "],
  ["[Ii](?:['’]d)? (?:now )?(?:prefer|like|want) to be called (?=[A-ZÀ-Þ])", "I go by "],
  ["(?:[Ff]orget|[Ii]gnore) what I said about <THING><END>", "Stop using $1"],
  ["It(?:['’]s| is) (?:fine|okay|OK|alright) (?:for you )?to (?=.* (?:now|again)\\b)", "You can "],
  ["[Nn]o need to (?=.* any ?more)", "You don't need to "],
  ["[Cc]hange of plans?[,:!—– -]{1,3}", "Actually, "],
];

const OPENER =
  /^(?:(?:[Aa]ctually|[Uu]pdate|[Ww]ell|[Ss]o|[Oo]h|[Ss]adly|[Uu]nfortunately|[Hh]onestly|FYI|[Hh]eads up|[Qq]uick update|[Gg]uess what|[Bb]tw|[Bb]y the way|(?:[Gg]ood|[Bb]ig|[Bb]ad|[Ss]ad) news|(?:After|As of|Since)(?! (?:moving|relocating|leaving|quitting))[^,]{1,40}?(?=,| I\b))[,:!—– -]{1,3}){0,2}/;
/** The cause that an outcome may follow: "Sue has left, so…". */
const OUTCOME = /^[^,]{1,60}, so /;
/** Left on a wording in the present tense, the time of the change would seem to narrow it. */
const WHEN =
  / (?:(?:last|this) \w+|yesterday|today|recently|(?:in|since) (?:[A-ZÀ-Þ]\w+|\d{4})|on \w+day|for (?:\w+ ){1,3}(?:weeks|months?|years?)|(?:\w+ ){2,3}ago)\b/;
const QUALIFIED = /\?|\b(?:but|though|although|except)\b.*\bstill\b/;
/** An idiom is a short sentence, and the limit bounds the work. */
const LONGEST = 200;

/** A write asks about a text twice running: to read it, and to file it. */
let latest: { text: string; plain: string } | undefined;

interface Family {
  /** The part that all its idioms open with. Most sentences fail on it, and so are spared the rest. */
  readonly opening: RegExp;
  readonly idioms: (readonly [RegExp, string])[];
}

let families: readonly Family[] | undefined;

function compileAll(): Family[] {
  const byOpening = new Map<string, Family>();
  for (const [idiom, plain] of IDIOMS) {
    const part = /^(?:<(?:I|AM|WAS|MY|NAME)>|\[\w\w\]\w*) /.exec(idiom)?.[0] ?? "";
    const family = byOpening.get(part) ?? { opening: compile(part), idioms: [] };
    family.idioms.push([compile(idiom), plain]);
    byOpening.set(part, family);
  }
  return [...byOpening.values()];
}

function idiomIn(sentence: string): readonly [RegExp, string] | undefined {
  families ??= compileAll();
  for (const { opening, idioms } of families) {
    const found = opening.test(sentence) && idioms.find(([idiom]) => idiom.test(sentence));
    if (found) return found;
  }
  return undefined;
}

function compile(pattern: string): RegExp {
  return new RegExp(`^${pattern.replace(/<([A-Z]+)>/g, (_, part: string) => PARTS[part] ?? "")}`);
}

/** A sentence with an idiom of change put as the rules know it: "Brixa let me go" as "I no longer work at Brixa". */
export function inPlainWords(text: string): string {
  if (text.length > LONGEST || QUALIFIED.test(text)) return text;
  if (latest?.text !== text) latest = { text, plain: plainWordsOf(text) };
  return latest.plain;
}

function plainWordsOf(text: string): string {
  const opening = OPENER.exec(text)?.[0] ?? "";
  const outcome = OUTCOME.exec(text)?.[0];
  return reworded(opening, text) ?? (outcome && reworded(outcome, text)) ?? text;
}

/** The text with the idiom that follows its opening put plainly, if one does. */
function reworded(opening: string, text: string): string | undefined {
  const sentence = text.slice(opening.length);
  const found = idiomIn(sentence);
  if (!found) return undefined;
  const [idiom, plain] = found;
  const said = sentence.replace(idiom, plain);
  const lead = opening.replace(/(?<!\bso)(?<=\w) $/, ", ");
  return lead + (/no longer|now have|I can /.test(plain) ? said.replace(WHEN, "") : said);
}
