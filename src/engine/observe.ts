import { SpanStatusCode, trace } from "@opentelemetry/api";
import { MemvouchError } from "../domain/errors.ts";
import type { Scope } from "../domain/scope.ts";
import type { Engine } from "./engine.ts";

/**
 * Times a piece of work for the scorecard, waits for its audit row, and gives it an OpenTelemetry span. The span goes
 * nowhere unless the application has set up a provider, and it carries no content and no subject's name.
 */
export function observe<T>(
  engine: Engine,
  scope: Scope,
  name: "remember" | "build" | "recall" | "search",
  work: () => Promise<T>,
): Promise<T> {
  const attributes = { "memvouch.tenant": scope.tenant, "memvouch.scope": scope.key };
  return trace.getTracer("memvouch").startActiveSpan(`memvouch.${name}`, { attributes }, async (span) => {
    const start = performance.now();
    try {
      const result = await work();
      if (name === "recall" || name === "search") await engine.activity.recorded(scope);
      engine.activity.count(scope, `${name}Ms`, performance.now() - start);
      return result;
    } catch (error) {
      const code = error instanceof MemvouchError ? error.code : "INTERNAL";
      const isRefused = code === "INVALID_INPUT" || code === "LIMIT_EXCEEDED" || code === "CONFLICT";
      if (name === "remember" && isRefused) engine.activity.count(scope, "invalidWrites", 1);
      span.setStatus({ code: SpanStatusCode.ERROR }).setAttribute("error.type", code);
      throw error;
    } finally {
      span.end();
    }
  });
}
