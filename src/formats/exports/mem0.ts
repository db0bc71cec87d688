import type { Metadata } from "../../domain/message.ts";
import { skipped } from "../events.ts";
import { wholeText } from "../input/lines.ts";
import type { Shape } from "../json/shape.ts";
import { Fields, type JsonObject, listOf, objectOf } from "../turns/fields.ts";
import type { Found } from "../turns/turn.ts";

const FRONT_MATTER = /^--- *\n((?:[a-z_]+:.*\n(?: +- .*\n){0,100}){1,30})--- *$/gm;

/** What `getAll` returns, in either casing: a list, `{ results }`, or pages of those. */
export const mem0: Shape = {
  format: "mem0",
  matches: (value) =>
    memoriesIn(value).some((one) => typeof one.memory === "string" && !("role" in one && "content" in one)),
  reader: () => ({
    *read({ value, where }) {
      const memories = memoriesIn(value);
      if (memories.length === 0) yield skipped(where, "no text");
      for (const [index, one] of memories.entries())
        yield readMemory(one, one === value ? where : `${where}, memory ${index + 1}`);
      for (const index of listOf(objectOf(value).relations).keys())
        yield skipped(`${where}, relation ${index + 1}`, "an edge of mem0's graph, which restates a memory");
    },
  }),
};

function memoriesIn(value: unknown): JsonObject[] {
  if (Array.isArray(value)) return value.flatMap(memoriesIn);
  const { results, memories } = objectOf(value);
  const inner = results ?? memories;
  return typeof inner === "object" && inner !== null ? memoriesIn(inner) : [objectOf(value)];
}

/** mem0's memories are a model's paraphrases, so they arrive as an agent's writes, not as the user's words. */
export function readMemory(memory: JsonObject, where: string): Found {
  const fields = new Fields(memory);
  const content = fields.label(["memory"]);
  if (content === undefined) return skipped(where, "no text");
  const isRetired = /delet|supersed|archiv|replac|merg/i.test(fields.label(["lifecyclestate", "event"]) ?? "");
  if (isRetired || fields.value(["replacedby", "isdeleted"])) return skipped(where, "deleted or replaced in mem0");
  const categories = listOf(fields.value(["categories"]));
  const ids = {
    agent_id: fields.label(["agentid"]),
    app_id: fields.label(["appid"]),
    run_id: fields.label(["runid", "sessionid"]),
  };
  const given = Object.entries(ids).filter(([, id]) => id);
  const metadata = {
    ...(categories.length > 0 && { categories }),
    ...objectOf(fields.value(["metadata"])),
    // Where the mem0 routes look for them.
    ...(given.length > 0 && { mem0: Object.fromEntries(given) }),
  } as Metadata;
  return {
    type: "turn",
    where,
    role: "agent",
    origin: "mem0",
    content,
    id: fields.label(["id"]),
    // The text is as of its last update.
    time: fields.label(["updatedat", "createdat"]),
    expiresAt: fields.label(["expirationdate"]),
    session: fields.label(["runid", "sessionid"]),
    owner: fields.label(["userid"]),
    metadata: Object.keys(metadata).length > 0 ? metadata : undefined,
  };
}

/** The editor plugin's export: a block of front matter before each memory. */
export function isMem0Markdown(head: string): boolean {
  const [block = "", second] = head.match(FRONT_MATTER) ?? [];
  const has = (key: string): boolean => block.includes(`\n${key}:`);
  return has("id") && has("created_at") && (second !== undefined || has("confidence"));
}

export async function* readMem0Markdown(chunks: AsyncIterable<string>, name: string): AsyncGenerator<Found> {
  const { parseDocument } = await import("yaml");
  const text = await wholeText(chunks, name);
  const blocks = [...text.matchAll(FRONT_MATTER)].filter((block) => block[0].includes("\nid:"));
  yield { type: "format", format: "mem0", file: name };
  if (text.slice(0, blocks[0]?.index).trim() !== "") yield skipped(`${name} line 1`, "text before the first memory");
  let line = 1;
  for (const [index, block] of blocks.entries()) {
    line += text.slice(blocks[index - 1]?.index ?? 0, block.index).split("\n").length - 1;
    const where = `${name} line ${line}`;
    const front = parseDocument(block[1] ?? "", { schema: "failsafe" });
    if (front.errors.length > 0 || /:\s+\*/.test(block[0])) {
      yield skipped(where, "its front matter is not plain YAML");
      continue;
    }
    const { id, created_at, categories, ...rest } = objectOf(front.toJS());
    const metadata = Object.fromEntries(Object.entries(rest).filter(([, value]) => value !== ""));
    const memory = text.slice(block.index + block[0].length, blocks[index + 1]?.index);
    const list = typeof categories === "string" ? categories.split(/, ?/).filter(Boolean) : categories;
    yield readMemory({ id, created_at, categories: list, metadata, memory }, where);
  }
}
