import { z } from "zod";
import { type Completion, countTokens, type LanguageModel, type Prompt } from "../../index.ts";

export const budgetSchema = z.strictObject({
  steps: z.int().min(0).max(1000).default(30).describe("The most calls to the model"),
  tokens: z.int().min(0).default(100_000).describe("The most tokens, in and out together"),
  seconds: z.number().min(0).max(86_400).default(300).describe("The longest that the model may work"),
});
export type BudgetInput = z.input<typeof budgetSchema>;
export type Limit = keyof BudgetInput;

/** A margin on our token count, since a model's own tokenizer and chat template can use more. */
const TOKEN_MARGIN = { share: 1.3, perCall: 60 };

/** One allowance for a whole run, its trials included. A call that might overdraw it is not made. */
export class Budget {
  readonly #limits: z.output<typeof budgetSchema>;
  readonly #startedAt = performance.now();
  #steps = 0;
  #tokens = 0;

  constructor(limits: z.output<typeof budgetSchema>) {
    this.#limits = limits;
  }

  get spent(): Record<Limit, number> {
    return { steps: this.#steps, tokens: this.#tokens, seconds: (performance.now() - this.#startedAt) / 1000 };
  }

  get isOutOfTime(): boolean {
    return this.spent.seconds >= this.#limits.seconds;
  }

  /** The model's reply, or the limit that stood in its way. */
  async complete(llm: LanguageModel, prompt: Prompt): Promise<Completion | Limit> {
    const asked = countTokens(`${prompt.system}\n${prompt.user}\n${JSON.stringify(prompt.schema ?? "")}`);
    const most = Math.ceil(asked * TOKEN_MARGIN.share) + TOKEN_MARGIN.perCall + prompt.maxOutputTokens;
    if (this.#steps >= this.#limits.steps) return "steps";
    if (this.#tokens + most > this.#limits.tokens) return "tokens";
    if (this.isOutOfTime) return "seconds";

    this.#steps += 1;
    const reply = await this.#inTime((signal) => llm.complete({ ...prompt, signal }));
    // Not every server reports its usage.
    this.#tokens += (reply?.inputTokens || asked) + (reply?.outputTokens || countTokens(reply?.text ?? ""));
    return reply ?? "seconds";
  }

  /** Gives up at the deadline, whether or not the model heeds the signal. */
  async #inTime(call: (signal: AbortSignal) => Promise<Completion>): Promise<Completion | undefined> {
    const controller = new AbortController();
    const timer = setTimeout(() => controller.abort(), (this.#limits.seconds - this.spent.seconds) * 1000);
    const deadline = new Promise<undefined>((resolve) => {
      controller.signal.addEventListener("abort", () => resolve(undefined));
    });
    try {
      return await Promise.race([deadline, call(controller.signal)]);
    } finally {
      clearTimeout(timer);
    }
  }
}
