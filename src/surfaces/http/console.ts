import { existsSync, readdirSync, readFileSync } from "node:fs";
import { Hono } from "hono";
import { getMimeType } from "hono/utils/mime";
import { packagePath } from "../../package/paths.ts";

/** The console's few files, each under a route of its own, so that no path from a request ever reaches the disk. */
export function consoleRoutes(): Hono {
  const routes = new Hono();
  const pathOf = (file: string): string => packagePath(`dist/console/${file}`);
  if (!existsSync(pathOf("assets"))) return routes;
  const serve = (path: string, file: string): void => {
    const body = readFileSync(pathOf(file), "utf8");
    routes.get(path, (context) =>
      context.body(body, 200, { "content-type": getMimeType(file) ?? "text/plain", "cache-control": "no-cache" }),
    );
  };
  serve("/", "index.html");
  for (const name of readdirSync(pathOf("assets"))) serve(`/assets/${name}`, `assets/${name}`);
  return routes;
}
