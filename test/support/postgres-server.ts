import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** A PostgreSQL installation that has pgvector. The default is where `.ci/run` puts one. */
export const BIN = process.env.MEMVOUCH_TEST_POSTGRES_BIN ?? join(tmpdir(), "memvouch-postgres", "bin");
export const NOBODY = 65_534;

export const canStartPostgres = existsSync(join(BIN, "initdb"));

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await new Promise((done) => server.close(done));
  return port;
}

/** A throwaway server on loopback. */
export async function startPostgres(settings = "") {
  const folder = mkdtempSync(join(tmpdir(), "memvouch-pg-"));
  // PostgreSQL refuses to run as root.
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;
  if (user) chownSync(folder, NOBODY, NOBODY);
  const run = (program: string, ...args: string[]) =>
    void execFileSync(join(BIN, program), ["-D", join(folder, "data"), ...args], {
      ...user,
      cwd: folder,
      stdio: "ignore",
    });
  const port = await freePort();
  const options = `-p ${port} -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c max_connections=200 ${settings}`;
  const start = () => run("pg_ctl", "-w", "-l", join(folder, "log"), "-o", options, "start");
  const crash = () => run("pg_ctl", "-w", "-m", "immediate", "stop");
  run("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync");
  start();
  return {
    url: `postgres://postgres@127.0.0.1:${port}/postgres`,
    start,
    crash,
    remove() {
      crash();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
