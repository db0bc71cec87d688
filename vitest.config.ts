import { defineConfig } from "vitest/config";
import { lacks } from "./test/support/needs.ts";
import { canStartPostgres } from "./test/support/postgres-server.ts";

const ON_POSTGRES_ONLY = "test/postgres/**/*.test.ts";
/** The conformance suite: these run on both stores. */
const ON_BOTH = [
  "test/engine/**/*.test.ts",
  "test/faults/**/*.test.ts",
  "test/promises/formats.test.ts",
  "test/console/{journeys,decisions,erasures,import}.test.ts",
];

const main = {
  extends: true as const,
  test: { name: "main", include: ["test/**/*.test.ts"], exclude: [ON_POSTGRES_ONLY, "**/node_modules/**"] },
};
const postgres = {
  extends: true as const,
  test: {
    name: "postgres",
    include: [...ON_BOTH, ON_POSTGRES_ONLY],
    env: { MEMVOUCH_TEST_STORE: "postgres" },
    globalSetup: "test/support/postgres-setup.ts",
  },
};
const hasPostgres = !lacks("PostgreSQL with pgvector", canStartPostgres || process.env.MEMVOUCH_TEST_POSTGRES_URL);

export default defineConfig({
  test: {
    projects: hasPostgres ? [main, postgres] : [main],
    maxWorkers: "100%",
    // Generous on purpose: a time-out here means a hang. Speed is measured in bench/.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
