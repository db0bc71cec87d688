import { messageOf } from "../../domain/errors.ts";
import { type Candidate, toMemory } from "../../domain/memory.ts";
import { isChange } from "../../domain/revision.ts";
import type { Scope } from "../../domain/scope.ts";
import { refusal } from "../../gate/access/access.ts";
import { languageModelComparer } from "../../revise/language-model.ts";
import { SURE } from "../../revise/links.ts";
import type { ComparisonMethod, ExcerptPair, Opinion } from "../../revise/verdicts.ts";
import { type Engine, meteredModel } from "../engine.ts";
import type { ScopeState } from "../state/scope-state.ts";
import { foreseenDecision } from "./derive.ts";

const DEFAULT_SECOND_OPINIONS = 4;

/** Puts the pairs on which the local model is least sure to the language model, if there is one, within the budget. */
export function secondOpinions(engine: Engine, scope: Scope, state: ScopeState): ComparisonMethod["reconsider"] {
  const { llm, secondOpinions: budget = DEFAULT_SECOND_OPINIONS } = engine;
  if (!llm) return undefined;
  const comparer = languageModelComparer(meteredModel(engine, scope));
  return async (pairs, opinions) => {
    const unsure = await state.read(() =>
      opinions
        .map((opinion, at) => ({ opinion, at, pair: pairs[at] as ExcerptPair }))
        .filter(({ opinion, pair }) => opinion.probability < SURE.toRetire && mayShow(engine, state, pair))
        .sort((a, b) => a.opinion.probability - b.opinion.probability),
    );
    const revised = [...opinions];
    try {
      for (const { opinion, at, pair } of unsure.slice(0, budget)) {
        const [second] = await comparer.compare([{ earlier: pair.earlier.statement, later: pair.later.statement }]);
        if (second?.probability) revised[at] = weighed(opinion, { ...second, model: comparer.id });
      }
    } catch (error) {
      const message = `The language model gave no second opinion, so the local model's verdicts stand: ${messageOf(error)}`;
      engine.notify({ type: "warning", message });
    }
    return revised;
  };
}

/** It takes both models to retire or merge a statement. The language model alone can only put it in dispute, or clear it. */
function weighed(first: Opinion, second: Opinion): Opinion {
  const isAlone = isChange(second) ? !isChange(first) : second.relation === "repeats" && first.relation !== "repeats";
  return { ...first, ...second, probability: isAlone ? 0.5 : second.probability };
}

/** As in extraction, the model sees no outside content, and nothing that policy keeps from a reader with no role. */
function mayShow({ policy, now }: Engine, state: ScopeState, { earlier, later }: ExcerptPair): boolean {
  const context = { policy, consents: state.ledger.consents, now: now() };
  const isOpen = (unit: Candidate, trust: "user" | "assistant"): boolean => {
    const memory = toMemory(unit, foreseenDecision(state, policy, unit), []);
    return memory.decision.outcome === "promoted" && memory.decision.trust === trust && !refusal(memory, {}, context);
  };
  return [earlier, later].every(
    ({ units, asking }) => units.every((unit) => isOpen(unit, "user")) && (!asking || isOpen(asking, "assistant")),
  );
}
