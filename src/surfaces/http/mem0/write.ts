import { parseInput } from "../../../domain/input.ts";
import type { MemoryReceipt } from "../../../engine/write/receipt.ts";
import { type Account, entityOf, everyPage, homeOf } from "./account.ts";
import { lastingId, mem0TagsOf, publicId } from "./record.ts";
import { addSchema, type Entities, unsupported } from "./requests.ts";

export async function add(account: Account, body: unknown): Promise<object> {
  const given = parseInput(addSchema, body, "body");
  const { user_id, agent_id, app_id, run_id } = { ...given.filters, ...given };
  const subject = account.subjectFor({ user_id, agent_id, app_id, run_id });
  const {
    evidence: messages,
    promoted,
    held,
    rejected,
  } = await account.call("remember", subject, {
    messages: given.messages.map(({ role, content, name }) => ({ role, content, name, at: given.timestamp })),
    session: run_id,
    expiresAt: given.expiration_date,
    metadata: { ...given.metadata, mem0: { agent_id, app_id, run_id } },
    wait: true,
  });
  const resent = new Set(messages.flatMap(({ id, status }) => (status === "stored" ? [] : id)));
  const results = new Map<string, object>();
  for (const { id: stored, text: memory, evidence } of promoted) {
    const isNew = stored.startsWith(`${evidence}.`) && !resent.has(evidence);
    const id = publicId(subject, isNew ? stored : lastingId(await account.call("get", subject, { id: stored })));
    if (!results.has(id)) results.set(id, { id, memory, data: { memory }, event: isNew ? "ADD" : "NOOP" });
  }
  const textless = given.messages.filter(({ content }) => content === "");
  const explained = ({ text, reason }: MemoryReceipt): object => ({ memory: text, reason });
  return {
    status: "SUCCEEDED",
    results: [...results.values()],
    held: held.map(explained),
    rejected: [...rejected.map(explained), ...textless.map(() => ({ memory: "", reason: "The message has no text." }))],
  };
}

/** Erases the messages that were added with all of these ids, and so all that came of them. */
export async function eraseAll(account: Account, entities: Entities): Promise<void> {
  if (Object.values(entities).includes("*")) throw unsupported('"*" in a deletion', "Name each id");
  const home = homeOf(entities);
  const { user_id: user, ...wanted } = entities;
  const keys = Object.keys(wanted) as (keyof typeof wanted)[];
  for (const subject of user === undefined ? await account.subjects() : [home]) {
    if (subject === home && Object.keys(entities).length === 1) {
      await account.call("forget", subject, { all: true });
      continue;
    }
    // What a user said is theirs, and outlasts the agent that they said it to.
    const sparesUser = user === undefined && wanted.agent_id !== undefined && entityOf(subject).type === "user";
    const roles = sparesUser ? ["assistant"] : undefined;
    const entries = await everyPage((page) => account.call("ledger", subject, { ...page, roles, order: "oldest" }));
    for (const { id, message } of entries) {
      if (message && keys.every((key) => mem0TagsOf(message)[key] === wanted[key]))
        await account.call("forget", subject, { evidence: id });
    }
  }
}
