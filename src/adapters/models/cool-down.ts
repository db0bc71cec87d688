import { MemvouchError } from "../../domain/errors.ts";

/** Spares callers the wait for a model that has just proved unavailable, by repeating that error for a while. */
export class CoolDown {
  private readonly milliseconds: number;
  private readonly isOutage: (error: MemvouchError) => boolean;
  private failure?: { readonly error: MemvouchError; readonly until: number };

  constructor(milliseconds: number, isOutage: (error: MemvouchError) => boolean = () => true) {
    this.isOutage = isOutage;
    this.milliseconds = milliseconds;
  }

  async guard<Result>(attempt: () => Promise<Result>): Promise<Result> {
    if (this.failure && Date.now() < this.failure.until) throw this.failure.error;
    try {
      return await attempt();
    } catch (error) {
      if (error instanceof MemvouchError && error.code === "MODEL_UNAVAILABLE" && this.isOutage(error)) {
        this.failure = { error, until: Date.now() + this.milliseconds };
      }
      throw error;
    }
  }
}
