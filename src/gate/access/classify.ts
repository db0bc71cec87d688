import type { Candidate, Memory } from "../../domain/memory.ts";
import type { Policy } from "../../domain/policy.ts";
import { termsOf } from "../../text/terms/terms.ts";

/** Words that rarely mean anything else. `*` stands for any ending. */
const VOCABULARY = {
  health: `allerg* anaphyla* intoleran* coeliac celiac diabet* asthma* cancer* chemo* tumo?r* epilep* migraine* arthriti*
    hypertension cholesterol blood.(?:pressure|sugar|type|tests?) heart.(?:attack|condition|disease|failure) hiv hepatitis
    covid* dementia alzheimer* parkinson* eczema thyroid* insomnia an(?:a)?emi[ac] adhd autis* dyslexi* bipolar
    schizophren* ptsd ocd depression depressed anxiety panic.attacks? eating.disorder anorexi* bulimi* suicid* addiction
    alcoholi(?:sm|cs) rehab diagnosed diagnosis symptoms? disease* illness* disabilit* wheelchair chronic pregnan*
    miscarri* abortion ivf menopaus* surgery medicat* medicine prescri(?:bed|ption*) antibiotic* antidepressant* insulin
    inhaler epipen metformin sertraline warfarin statins? ibuprofen penicillin therapist psychiatr* oncolog* cardiolog*
    physiotherap* mental.health (?:my|his|her).(?:doctor|gp|therapy) \\d{1,4}.?mg injur* dialysis sclerosis crohn*`,
  finance: `salary salaries wages? paycheck income mortgage* debts? loans? overdra* bankrupt* pension* 401k savings iban
    sort.code routing.number bank.(?:account|details|balance) account.number (?:credit|debit).(?:cards?|score|rating)
    net.worth tax.(?:return|bill|refund) inheritance alimony i.(?:earn|owe)`,
  identity: `passport.(?:number|no) social.security ssn national.(?:insurance|id) licen[cs]e.number date.of.birth tax.id
    \\d{3}-\\d\\d-\\d{4} immigration.status asylum undocumented`,
  contact: `(?:my|home|postal|mailing|shipping|delivery).address (?:phone|mobile).number postcode zip.code
    \\w{1,64}@[\\w-]{1,63}\\.[a-z]{2,} \\d{1,5}(?:.[a-z]{2,20}){1,2}.(?:street|road|avenue|boulevard|lane)`,
  beliefs: `muslim christian catholic protestant jewish hindu buddhist sikh mormon atheist religio* mosque synagogue
    church ramadan voted? democrat republican socialist trade.union union.member`,
  sexuality: "gay lesbian bisexual asexual queer transgender non.?binary lgbt* sexual* sex.life",
  legal: "arrested convicted criminal.record probation parole lawsuit sued custody restraining.order prison dui",
} as const;

const BUILT_IN = Object.entries(VOCABULARY).map(([label, words]) => {
  const choices = words.split(/\s+/).join("|").replaceAll("*", "[a-z]{0,12}");
  return { label, pattern: new RegExp(`\\b(?:${choices})\\b`, "i") };
});

/** The caller's label, and the built-in and the policy's classes whose words occur. */
export function classify({ text, evidence }: Candidate, policy: Policy): string[] {
  const labels = BUILT_IN.filter(({ pattern }) => pattern.test(text)).map(({ label }) => label);
  if (evidence.classification !== undefined) labels.push(evidence.classification);
  return [...labels, ...policyClassesOf(text, policy)];
}

const reclassified = new WeakMap<Memory, { policy: Policy; labels: readonly string[] }>();

/** A memory's classes, with those that the policy has gained since it was decided. */
export function classesOf(memory: Memory, policy: Policy): readonly string[] {
  const { classifications = [] } = memory.decision;
  if (phrasesOf(policy).length === 0) return classifications;
  const known = reclassified.get(memory);
  if (known?.policy === policy) return known.labels;
  const labels = [...classifications, ...policyClassesOf(memory.text, policy)];
  reclassified.set(memory, { policy, labels });
  return labels;
}

function policyClassesOf(text: string, policy: Policy): string[] {
  const classes = phrasesOf(policy);
  const terms = classes.length > 0 ? spaced(text) : "";
  return classes.filter(([, phrases]) => phrases.some((phrase) => terms.includes(phrase))).map(([label]) => label);
}

const prepared = new WeakMap<Policy, [string, string[]][]>();

function phrasesOf(policy: Policy): [string, string[]][] {
  const phrases =
    prepared.get(policy) ??
    Object.entries(policy.classifications).map(([label, words]): [string, string[]] => [label, words.map(spaced)]);
  prepared.set(policy, phrases);
  return phrases;
}

function spaced(text: string): string {
  return ` ${termsOf(text).join(" ")} `;
}
