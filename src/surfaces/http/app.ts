import { Hono } from "hono";
import { secureHeaders } from "hono/secure-headers";
import type { Notify } from "../../domain/notice.ts";
import type { MemoryStore } from "../../engine/memory-store.ts";
import { perform } from "../../operations/perform.ts";
import { API_ROOT, apiRoutes } from "./api.ts";
import { consoleRoutes } from "./console.ts";
import { disclose } from "./disclose.ts";
import { type Keyed, keyed, ownSiteOnly } from "./guards.ts";
import { mem0Routes } from "./mem0/routes.ts";
import { METRICS_TYPE, toPrometheus } from "./metrics.ts";
import { openApiDocument } from "./openapi.ts";
import { problem } from "./problem.ts";

export interface AppOptions {
  /** The names, beside those of loopback, that requests may be addressed to. */
  readonly allowedHosts?: readonly string[];
  /** For each key. */
  readonly requestsPerMinute?: number;
  /** Called with failures that are not the caller's fault. */
  readonly notify?: Notify;
}

/** A handler for any server that speaks the Fetch API. */
export interface App {
  readonly fetch: (request: Request) => Response | Promise<Response>;
}

const DEFAULT_REQUESTS_PER_MINUTE = 6000;

const OWN = ["'self'"];
const NONE = ["'none'"];

export function createApp(memory: MemoryStore, options: AppOptions = {}): App {
  const { allowedHosts = [], requestsPerMinute = DEFAULT_REQUESTS_PER_MINUTE, notify } = options;
  const needsKey = keyed(memory, requestsPerMinute);
  const app = new Hono<Keyed>();
  app.use(
    secureHeaders({
      // Whether the host is served over TLS is for the proxy in front to say.
      strictTransportSecurity: false,
      contentSecurityPolicy: {
        defaultSrc: OWN,
        baseUri: NONE,
        objectSrc: NONE,
        formAction: NONE,
        frameAncestors: NONE,
      },
    }),
  );
  // Ahead of the check on Host, since an orchestrator's probe comes addressed to the container. It reveals nothing.
  app.get("/healthz", async (context) => {
    await memory.subjects({ limit: 1 });
    return context.json({ status: "ok" });
  });
  app.use(ownSiteOnly(allowedHosts));
  const description = openApiDocument();
  app.get("/openapi.json", (context) => context.json(description));
  app.route("/", consoleRoutes());
  app.use(`${API_ROOT}/*`, needsKey);
  app.route(API_ROOT, apiRoutes(memory));
  // The MCP SDK is slow to load, and many servers never need it.
  app.all("/mcp", needsKey, async (context) => (await import("../mcp/http.ts")).answerMcp(memory, context, { notify }));
  app.route("/", mem0Routes(memory, needsKey, notify));
  app.get("/metrics", needsKey, async (context) =>
    context.body(toPrometheus(await perform(memory, context.var.caller, "stats", {})), 200, {
      "content-type": METRICS_TYPE,
    }),
  );

  app.notFound(({ req }) =>
    problem("NOT_FOUND", `There is no ${req.method} route at this path. /openapi.json lists the routes.`),
  );
  app.onError((error, { req }) => {
    const { code, message } = disclose(error, `${req.method} ${req.path}`, notify);
    return problem(code, message);
  });
  return app;
}
