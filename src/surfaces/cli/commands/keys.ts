import { Command } from "commander";
import type { ApiKey } from "../../../domain/api-key.ts";
import { keyOptionsSchema } from "../../../engine/access/keys.ts";
import { flagsFor, parseFlags } from "../flags.ts";
import { type CliSettings, withMemory } from "../settings.ts";
import { plain, print, printJson, remark } from "../terminal.ts";

function describe({ id, name, role, tenant, subject = "every subject", revokedAt }: ApiKey): string {
  return plain(
    `${id} ${name}: ${role} for ${subject} in the tenant ${tenant}${revokedAt ? `, revoked ${revokedAt}` : ""}`,
  );
}

export function keysCommand(): Command {
  const keys = new Command("keys").description("Make, list and revoke keys for the server");
  const settings = (): CliSettings => keys.optsWithGlobals<CliSettings>();

  const create = keys.command("create").description("Make a key for --tenant, bound to --subject if that is given");
  for (const flag of flagsFor(keyOptionsSchema, ["tenant", "subject"])) create.addOption(flag);
  create.action(async (flags: object) => {
    const { tenant, subject, json } = settings();
    const options = parseFlags(keyOptionsSchema, { ...flags, tenant, subject });
    const created = await withMemory(settings(), "create", (memory) => memory.keys.create(options));
    if (json) return printJson(created);
    remark(`${describe(created)}\nOnly its hash is kept, so copy it now.`);
    print(created.key);
  });

  keys
    .command("list")
    .description("List the keys, without their secrets")
    .action(async () => {
      const { tenant, json } = settings();
      const all = await withMemory(settings(), "refuse", (memory) => memory.keys.list());
      const items = all.items.filter((key) => key.tenant === (tenant ?? key.tenant));
      if (json) printJson({ items });
      else print(items.map(describe).join("\n") || "No keys.");
    });

  keys
    .command("revoke")
    .description("Revoke a key, on every server at once")
    .argument("<id>", "The key's id")
    .action(async (id: string) => {
      const revoked = await withMemory(settings(), "refuse", (memory) => memory.keys.revoke(id));
      if (settings().json) printJson(revoked);
      else print(describe(revoked));
    });
  return keys;
}
