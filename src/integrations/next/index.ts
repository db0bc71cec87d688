import { createRequire } from "node:module";
import { dirname, join, relative } from "node:path";
import { packagePath } from "../../package/paths.ts";

interface NextConfig {
  readonly serverExternalPackages?: string[];
  readonly outputFileTracingIncludes?: Record<string, string[]>;
}

const EVERY_ROUTE = "/**";

/** Keeps memvouch out of Next.js's bundles, and names the files that it reads and that tracing cannot see. */
export function withMemvouch<Config extends object>(config: Config & NextConfig): Config {
  const { resolve } = createRequire(import.meta.url);
  const beside = (name: string, path: string): string => join(dirname(resolve(name)), "..", path);
  const { platform, arch } = process;
  const patterns = [
    packagePath("assets/**/*"),
    packagePath("dist/**/*.{js,bin}"),
    beside("chrono-node", "cjs/**/*.{js,json}"),
    beside("chrono-node", "../package.json"),
    beside("onnxruntime-node", `bin/napi-v3/${platform}/${arch}/*`),
    beside("@photostructure/sqlite", `prebuilds/${platform}-${arch}/*`),
  ].map((pattern) => relative(process.cwd(), pattern).replaceAll("\\", "/"));
  const { serverExternalPackages = [], outputFileTracingIncludes: included = {} } = config;
  return {
    ...config,
    serverExternalPackages: [...serverExternalPackages, "memvouch"],
    outputFileTracingIncludes: { ...included, [EVERY_ROUTE]: [...(included[EVERY_ROUTE] ?? []), ...patterns] },
  };
}
