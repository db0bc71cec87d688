import { wordSet } from "./words.ts";

export interface Verb {
  readonly lemma: string;
  readonly form: "base" | "s" | "past" | "ing";
}

const IRREGULAR = `be:was,were,been become:became begin:began,begun break:broke,broken bring:brought build:built buy:bought
  catch:caught choose:chose,chosen come:came deal:dealt do:did,done draw:drew,drawn dream:dreamt drink:drank,drunk
  drive:drove,driven eat:ate,eaten fall:fell,fallen feed:fed feel:felt fight:fought find:found fly:flew,flown
  forget:forgot,forgotten get:got,gotten give:gave,given go:went,gone grow:grew,grown hang:hung have:had hear:heard
  hide:hid,hidden hold:held keep:kept know:knew,known lay:laid lead:led learn:learnt leave:left lend:lent lose:lost make:made
  mean:meant meet:met misspeak:misspoke outgrow:outgrew,outgrown overcome:overcame pay:paid rebuild:rebuilt rewrite:rewrote,rewritten ride:rode,ridden rise:rose,risen run:ran
  say:said see:saw,seen seek:sought sell:sold send:sent shoot:shot sing:sang,sung sit:sat sleep:slept speak:spoke,spoken
  spend:spent stand:stood steal:stole,stolen stick:stuck swear:swore,sworn swim:swam,swum take:took,taken teach:taught tell:told
  think:thought throw:threw,thrown understand:understood wake:woke,woken wear:wore,worn win:won withdraw:withdrew,withdrawn
  write:wrote,written`;

const REGULAR = `abandon abhor abstain accept achieve act adapt add address adjust admire admit adopt adore advise afford agree aim allocate
  allow analyse analyze annoy answer appeal appear apply appreciate approve argue arrange arrive ask aspire assume attach
  attend avoid bake ban base believe belong bike block blog book bore borrow bother browse calculate call calm camp cancel cap
  captivate care carry cease celebrate change charge chat check cherish cite clarify clean clear click climb close coach code collect
  combine commit commute compare compete compile complete compose confirm connect consider consume contact contain continue
  convert cook copy correct cost count cover crave create cut cycle dance date debug decide decline decrease define delay delete deliver
  depend deploy describe design despise detest develop die disable discontinue discover discuss dislike distrust ditch dive divorce donate
  double double-check doubt downgrade download draft dread dress drop earn edit email embrace employ enable encourage end energize engage enjoy enrol enroll ensure enter
  excite exclude exercise expect experience experiment expire explain explore export express extend fail fancy fascinate favor favour
  fear fetch file fill finish fire fish fit fix flag focus follow format forward found frustrate garden generate graduate grab
  gravitate greet guess guide halve handle happen hate head help highlight hike hire hit hope host hurt identify ignore imagine implement
  import improve include increase inform inspire install intend interest invest invite involve irritate jog join jump knit label land
  launch lean let lift like limit link list listen live load loathe log look love lower maintain manage mark marry matter measure meditate
  mention mentor merge migrate mind miss mix motivate move name need note notice notify observe offer omit open opt order organise organize outline
  own pack paint park participate pass paste perform pick plan play point post postpone practice practise pray prefer prepare present
  press pretend print prioritise prioritize produce promise promote proofread propose provide publish pull purchase pursue push put
  quit quote raise reach reassign react read realise realize rebase receive recommend reconsider record recover reduce refactor refer reflect refrain
  refuse register reject relate relax release relish rehome relocate rely remain remember remind remove rename renew rent repeat rephrase replace reply
  report request require reschedule rescue research reserve reset reside resign resolve resonate respond restart resume retire return review revise
  rewrite round rule save scare schedule score scrap search seem select separate serve set settle sew share shelve shift ship shop shorten show shun sign
  simplify sketch ski skip smoke solve sort sound specialise specialize specify spell split start state stay steer stop store stream stress stretch strive struggle study
  submit subscribe suffer succeed suggest suit summarise summarize supervise support suppose surf swap switch tag talk taper tend test text thank thrive tolerate touch track
  trade train transfer transition translate travel treat triple trust try turn tutor type unsubscribe update upgrade upload use validate value vape verify view
  visit volunteer vote wait walk want warn wash watch weigh welcome wish wonder work worry wrap`;

function inflections(lemma: string): [string, Verb["form"]][] {
  const consonantY = /[^aeiou]y$/.test(lemma);
  const stem = consonantY ? `${lemma.slice(0, -1)}i` : lemma.replace(/e$/, "");
  const doubled = /[^aeiou][aeiou][bdglmnprt]$|quit$/.test(lemma) ? [lemma + lemma.slice(-1)] : [];
  return [
    [consonantY || /(?:s|sh|ch|x|o)$/.test(lemma) ? `${stem}es` : `${lemma}s`, "s"],
    [`${/[^e]e$/.test(lemma) && lemma !== "be" ? stem : lemma}ing`, "ing"],
    [`${stem}ed`, "past"],
    ...doubled.flatMap((long): [string, Verb["form"]][] => [
      [`${long}ed`, "past"],
      [`${long}ing`, "ing"],
    ]),
  ];
}

function conjugateAll(): Map<string, Verb> {
  const verbs = new Map<string, Verb>();
  const irregular = [...wordSet(IRREGULAR)].map((entry) => entry.split(/[:,]/) as [string, ...string[]]);
  const lemmas = [...wordSet(REGULAR), ...irregular.map(([lemma]) => lemma)];
  for (const lemma of lemmas) for (const [word, form] of inflections(lemma)) verbs.set(word, { lemma, form });
  for (const lemma of lemmas) verbs.set(lemma, { lemma, form: "base" });
  for (const [lemma, ...pasts] of irregular) for (const word of pasts) verbs.set(word, { lemma, form: "past" });
  for (const word of ["am", "is", "are"]) verbs.set(word, { lemma: "be", form: "s" });
  for (const noun of ["bed", "seed"]) verbs.delete(noun);
  return verbs.set("has", { lemma: "have", form: "s" });
}

let forms: ReadonlyMap<string, Verb> | undefined;

/** Every form of every common verb. */
export function verbForms(): ReadonlyMap<string, Verb> {
  forms ??= conjugateAll();
  return forms;
}

/** The word as a common verb, if it can be one. */
export function knownVerb(word: string | undefined): Verb | undefined {
  return word === undefined ? undefined : verbForms().get(word);
}

/** The word as a verb, for a place where only a verb can stand. */
export function asVerb(word: string): Verb {
  const known = verbForms().get(word);
  if (known) return known;
  const suffix = /(?:ed|ing|(?<!s)s)$/.exec(word)?.[0];
  const form = suffix === "ed" ? "past" : suffix === "ing" || suffix === "s" ? suffix : "base";
  const stem = word.slice(0, word.length - (suffix?.length ?? 0));
  // "Upped" and "stepping" double their last letter.
  return { lemma: form === "past" || form === "ing" ? stem.replace(/([bdgmnpt])\1$/, "$1") : stem, form };
}
