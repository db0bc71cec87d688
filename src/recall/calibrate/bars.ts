export const DEFAULT_STRICTNESS = 0.5;

/** What a unit must reach to be served, at the default strictness. Every bar lies between 0 and 1. */
export const BARS = {
  /** The chance of applying, for a limit of health, diet or money. Missing one costs most, so this bar is low. */
  vital: 0.5,
  /** The same for any other constraint, on a task. Advice that breaks one can be passed over, but work must be redone. */
  binding: 0.6,
  /** The same for a constraint on advice or an aversion, for a standing instruction, and for a liking. */
  firm: 0.81,
  instruction: 0.45,
  taste: 0.7,
  /** The chance that the answer states a quantity, for an instruction on its units. */
  units: 0.25,
  /** The chance of applying, for a fact or an episode that would only be background. */
  background: 0.6,
  /** The same for a statement about someone whom the request mentions, the user included. */
  mentioned: 0.2,
  /** Background must also match this well, since two things on one topic often have nothing to do with each other. */
  akin: 0.18,
  /** The same for something that is over, such as an earlier trip. */
  bygone: 0.35,
  /** And it must reach this share of the best chance among the units. */
  shareOfBest: 0.9,
  /** The match at which a unit is evidence for any request. */
  direct: 0.62,
  /** The share of the request's words, by weight, that does the same for a plain fact. */
  covered: 0.5,
  /** The match that the best unit needs before a question about the past is given any evidence. */
  anyEvidence: 0.22,
  /** In a large scope, the match that each unit needs for a plain question about the user: their statements, and the rest. */
  detail: 0.3,
  detailInPassing: 0.5,
  /** The share of the best score's odds that keeps a unit as evidence, however small the scope. */
  nearBest: 0.45,
  /** The share of the best match that does the same for a unit on the question's topic. */
  alike: 0.55,
  /** The chance of applying that puts a unit on the question's topic. */
  onTopic: 0.4,
  /** The share of the best score's odds that keeps a unit which stands out from the rest of the scope. */
  outstanding: 0.02,
} as const;

/** How far the whole range of strictness moves a bar, in log-odds. */
const REACH = 5;

/** The highest strictness at which a value still clears a bar. It may lie outside the range from 0 to 1. */
export function clearsUpTo(value: number, bar: keyof typeof BARS): number {
  return DEFAULT_STRICTNESS + (logOdds(value) - logOdds(BARS[bar])) / REACH;
}

function logOdds(value: number): number {
  const bounded = Math.min(0.99999, Math.max(0.00001, value));
  return Math.log(bounded / (1 - bounded));
}
