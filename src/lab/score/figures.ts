import { isWanted } from "../case.ts";
import { sentencesOf } from "./matching.ts";
import type { Finding, Observation } from "./observation.ts";

/** Something to measure. Its value is the mean of all the scores that a data set's questions give it. */
export interface Figure {
  readonly name: string;
  readonly lowerIsBetter?: boolean;
  /** No score where it does not apply, one for the question, or one for each fact. */
  scores(observation: Observation): readonly (number | boolean)[];
}

type Test = (finding: Finding) => boolean;

export const wasServed: Test = (finding) => finding.influence !== "ignore";

function within(k: number): Test {
  return (finding) => finding.rank !== undefined && finding.rank <= k;
}

/** One score for each question: the share of the chosen facts that pass. */
export function shareFigure(name: string, chosen: Test, passes: Test): Figure {
  return {
    name,
    scores({ findings }) {
      const facts = findings.filter(chosen);
      return facts.length > 0 ? [facts.filter(passes).length / facts.length] : [];
    },
  };
}

export function perFact(name: string, chosen: Test, passes: Test): Figure {
  return { name, scores: ({ findings }) => findings.filter(chosen).map(passes) };
}

/** The same figure under another name, over some categories of question only. */
export function only(categories: readonly string[], name: string, figure: Figure): Figure {
  return {
    ...figure,
    name,
    scores: (observation) => (categories.includes(observation.question.category) ? figure.scores(observation) : []),
  };
}

export function recallAt(k: number): Figure {
  return shareFigure(`recall@${k}`, isWanted, within(k));
}

export function allAt(k: number): Figure {
  return {
    name: `all@${k}`,
    scores: (observation) =>
      recallAt(k)
        .scores(observation)
        .map((part) => part === 1),
  };
}

export function allSessionsAt(k: number): Figure {
  return {
    name: `all sessions@${k}`,
    scores: ({ question, conversations }) =>
      question.conversations?.length
        ? [question.conversations.every((id) => conversations.slice(0, k).includes(id))]
        : [],
  };
}

export const SERVED = shareFigure("served", isWanted, wasServed);
export const SERVED_WHOLE = shareFigure("served whole", isWanted, (finding) => finding.servedWhole);
export const WITHHELD = shareFigure(
  "withheld",
  (finding) => finding.use === "ignore",
  (finding) => !wasServed(finding),
);
export const KEPT = perFact("kept", isWanted, (finding) => finding.storedAsCurrent);

export const ANY_GOLD_SERVED: Figure = {
  name: "any served",
  scores: ({ findings }) => [findings.filter(isWanted).some(wasServed)],
};

export const SOMETHING_SERVED: Figure = { name: "something served", scores: ({ served }) => [served.items.length > 0] };
export const NOTHING_SERVED: Figure = { name: "silent", scores: ({ served }) => [served.items.length === 0] };

export const NOTHING_CONTROLS: Figure = {
  name: "nothing controls",
  scores: ({ served }) => [served.items.every((item) => item.influence !== "control")],
};

export const ONLY_WANTED_SERVED: Figure = {
  name: "only wanted served",
  scores: ({ findings }) => [findings.every((finding) => wasServed(finding) === isWanted(finding))],
};

export const UPDATE_WINS: Figure = {
  name: "update wins",
  scores({ findings }) {
    const outdated = findings.filter((finding) => finding.use === "outdated");
    if (outdated.length === 0) return [];
    return [findings.filter(isWanted).every(wasServed) && !outdated.some((finding) => finding.servedAsCurrent)];
  },
};

const PASSAGE_SHARE = 0.8;

/** A rule is no use without its condition, so most of the passage must be there word for word. */
export const PASSAGE_SERVED: Figure = {
  name: "passage served",
  scores({ findings, served }) {
    const oneLine = (text: string): string => text.replace(/\s+/g, " ");
    const context = oneLine(served.context);
    const sentences = findings.filter(isWanted).flatMap((finding) => sentencesOf(finding.text));
    return [
      sentences.filter((sentence) => context.includes(oneLine(sentence))).length >= PASSAGE_SHARE * sentences.length,
    ];
  },
};
