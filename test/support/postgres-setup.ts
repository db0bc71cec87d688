import type { TestProject } from "vitest/node";
import { startPostgres } from "./postgres-server.ts";

/** Uses the server that MEMVOUCH_TEST_POSTGRES_URL names, Citus included, or else starts one for the run. */
export default async function setup(project: TestProject) {
  const given = process.env.MEMVOUCH_TEST_POSTGRES_URL;
  const server = given ? undefined : await startPostgres("-c fsync=off");
  project.provide("postgres", given ?? server?.url);
  return () => server?.remove();
}
